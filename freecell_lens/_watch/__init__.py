"""Live hints: a lookout thread reads the screen, an adviser thread thinks, and Qt draws."""
