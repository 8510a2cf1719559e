"""The mlkata command."""
