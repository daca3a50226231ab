"""The manual, which Help ▸ Guide shows."""
