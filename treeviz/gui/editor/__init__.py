"""Editing a tree on the canvas."""

NODE_COMMANDS = "add_child add_sibling delete - value name move probability kind"
SUBTREE_COMMANDS = "swap level randomise make_root payoffs"
