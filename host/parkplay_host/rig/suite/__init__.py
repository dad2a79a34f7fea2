"""`gate check`: recordings, held against the times at which the gate should be open."""
