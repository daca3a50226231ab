"""Practising the search."""
