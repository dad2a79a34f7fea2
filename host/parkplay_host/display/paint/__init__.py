"""Scenes, the sprites and text that they are made of, and the painter that puts them on the panel."""
