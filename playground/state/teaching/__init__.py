"""A teacher's decks, the hand-ins that come back, and how those are judged."""
