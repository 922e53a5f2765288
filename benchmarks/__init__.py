"""Measurements of the running app. `make bench` runs them; see docs/performance.md."""
