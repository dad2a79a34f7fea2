"""The only part that changes the game. It never waits, and time and randomness are passed in."""
