"""Read, solve, analyse and review FreeCell games."""
