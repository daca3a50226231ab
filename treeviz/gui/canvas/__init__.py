"""The widget that shows a scene."""
