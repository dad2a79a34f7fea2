"""The car's screen. It draws the public view and never changes the game itself.

This file imports nothing, so that a headless unit can use `room_link` without loading pygame.
"""
