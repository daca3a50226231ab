"""A module for each algorithm: its generator, its pseudocode and its sentences."""
