"""Changing, saving and recovering the open document, with the background work that this takes."""
