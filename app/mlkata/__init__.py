"""mlkata: learn machine learning by writing it."""
