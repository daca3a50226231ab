"""Watching a search: the picture, the narration and the playback."""
