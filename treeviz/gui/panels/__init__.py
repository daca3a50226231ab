"""The tabs beside the tree."""
