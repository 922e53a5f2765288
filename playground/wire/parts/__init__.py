"""The parts: all that the page shows, as plain data. A reply carries those that have changed.

Their TypedDict is the one from typing_extensions, which pydantic needs before Python 3.12.
"""
