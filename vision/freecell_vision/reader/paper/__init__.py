"""Locates real cards in a photo by their indexes, at any angle. Start at `view.view_cards`."""
