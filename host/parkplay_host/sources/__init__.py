"""Where the parked signal comes from. Callers use `Source`, and get one from `opening.open_source`."""
