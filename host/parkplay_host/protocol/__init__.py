"""Commands, views and refusals, as types: the one contract with phones and screens."""
