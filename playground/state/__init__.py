"""A visitor's work, and the actions that change it."""
