"""What a learner does: read a problem, run and submit code, take hints, and look back."""
