"""Puts together what a browser needs to run our Python: the runtime, and the static site."""
