"""A module for each dialog."""
