"""Measurements of the running app. `make bench` runs them all; docs/performance.md has the figures."""
