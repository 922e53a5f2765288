"""From a file as people save it to points: a grid of cells, then a table, then a selection."""

from .grid import MAX_BYTES, Reading
from .guess import Selection
from .selection import Extract, extract
from .table import Table, read_table

__all__ = ["MAX_BYTES", "Extract", "Reading", "Selection", "Table", "extract", "read_table"]
