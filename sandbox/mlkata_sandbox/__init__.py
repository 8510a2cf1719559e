"""Runs untrusted Python and returns plain data. It knows nothing of problems."""
