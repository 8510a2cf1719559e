"""Turns a download, a folder or a zip into one submission for each student and problem."""
