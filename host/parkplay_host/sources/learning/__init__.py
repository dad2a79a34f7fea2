"""Working out a vehicle profile from frames, and from what the driver did while they came."""
