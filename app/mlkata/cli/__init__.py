"""The `mlkata` command. `main` lists the subcommands, and `options` holds what they share.

A command imports what does its work only when it runs, so that `--help` answers at once.
"""
