"""The pages under /teach, which staff use."""
