"""The main window: its menus and toolbar, and the commands that belong to no one part."""
