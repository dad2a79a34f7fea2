"""When things move on the table. Nothing here knows where they are, or draws them."""
