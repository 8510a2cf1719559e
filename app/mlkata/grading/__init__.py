"""A problem and a learner's code in, a verdict out. No web, no database."""
