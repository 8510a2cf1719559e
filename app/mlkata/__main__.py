"""`python -m mlkata`, which is the same as the `mlkata` command."""

from mlkata.cli.main import main

main()
