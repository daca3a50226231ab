"""The window for matrix games."""
