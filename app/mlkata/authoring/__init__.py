"""The checks that prove a problem sound."""
