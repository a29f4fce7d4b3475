"""The player's app: a server on loopback, and its pages. Start at `app.App`."""
