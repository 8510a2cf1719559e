"""Styles, scripts and fonts."""
