"""`python -m freecell_lens`: the command line, as the product starts it itself."""

from freecell_lens.cli import main

main()
