"""Game trees: nodes, exact values, limits and errors."""
