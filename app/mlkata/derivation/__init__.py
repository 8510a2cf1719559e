"""Typed maths in, a step's verdict out."""
