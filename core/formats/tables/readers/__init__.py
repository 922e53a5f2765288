"""A reader for each kind of file. All of them give a grid of cells."""
