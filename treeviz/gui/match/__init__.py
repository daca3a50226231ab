"""Playing against the search."""
