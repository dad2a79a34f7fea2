"""Where things go on a screen of any shape. Nothing here draws."""
