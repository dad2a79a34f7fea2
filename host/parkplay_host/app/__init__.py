"""Putting a head unit together, and running it."""
