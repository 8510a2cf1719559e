"""Everything that is kept: in one SQLite file, or in PostgreSQL.

`tables` declares the tables, and `migrations` brings an older database up to them. The other
modules hold queries: plain functions whose first argument is a connection. The service hands one to
`Database.read` or `Database.write`, and so decides what belongs in one transaction.

`engines` holds what differs between the two databases, and `copying` backs up, restores and moves.
"""
