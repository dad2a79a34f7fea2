"""Asking a car for its gear and speed, through an ELM327-style dongle in its OBD socket."""
