"""A fit worked out with its own numbers, for the Numbers view."""
