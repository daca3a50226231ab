"""Games, and the trees that they generate."""
