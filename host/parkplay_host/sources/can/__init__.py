"""CAN frames, from an adapter or a recording, turned into readings for the gate."""
