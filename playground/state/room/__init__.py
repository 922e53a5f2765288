"""A live room: a deck, a position in it, and the latest hand-in of each student."""
