"""Vehicle profiles, which adapters, recordings and dongles share."""
