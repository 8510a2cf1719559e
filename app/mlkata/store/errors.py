"""The store's failure."""


class StorageError(Exception):
    """The database cannot be used just now. The message gives the cause."""
