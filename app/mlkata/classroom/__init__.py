"""Students' files in, reports out."""
