"""Timings, each beside a fresh Python subprocess measured in the same run."""
