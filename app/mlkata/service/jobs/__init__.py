"""Decides when and where code runs: on this machine or a worker, at once or from a batch."""
