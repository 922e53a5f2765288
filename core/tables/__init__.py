"""From a file as people save it to points: bytes, then cells, then a table, then a selection."""

from .cells import MAX_BYTES
from .selection import Extract, Selection, extract
from .table import Table, read_table

__all__ = ["MAX_BYTES", "Extract", "Selection", "Table", "extract", "read_table"]
