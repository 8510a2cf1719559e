"""Turns graded submissions into tables, feedback pages and filled gradebooks."""
