"""`parkplay setup`: from a plugged-in dongle or adapter to settings that work."""
