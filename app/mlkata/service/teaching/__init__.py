"""What staff do: keep classes, set assignments, upload work, and read the marks."""
