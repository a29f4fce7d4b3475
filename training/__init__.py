"""Draws decks and tables, and trains the reader's networks on them."""
