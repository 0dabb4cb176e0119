"""`python -m tabletale.cli`."""

from . import main

main()
