"""What each command does.

A handler takes the state, never the room, and returns a `Change`. It makes all its checks first, so that
nothing has changed if it raises `Refused`.
"""
