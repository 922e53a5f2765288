"""Scenes and points as links, files and tables."""
