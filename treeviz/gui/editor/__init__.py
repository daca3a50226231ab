"""Editing a tree on the canvas."""
