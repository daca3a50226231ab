"""The search, and its state and story at every step."""
