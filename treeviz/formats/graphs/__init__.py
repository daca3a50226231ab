"""Formats that list nodes and edges: DOT, GraphML, Gambit's `.efg`, and networkx graphs."""
