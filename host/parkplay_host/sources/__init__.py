"""Where the parked signal comes from. Callers use `Source`, and get one from `by_name.open_source`."""
