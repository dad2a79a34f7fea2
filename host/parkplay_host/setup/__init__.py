"""Setting a car up: the steps, apart from how they are shown."""
