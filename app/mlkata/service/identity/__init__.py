"""Says who is asking, and what they may see and do.

`sessions` turns a key or a cookie into a `Caller`. Their `person` says which record holds their
work on a problem. `permissions` answers whether they may act on a class's things, and `access`
which problems and solutions they may see. `accounts` and `places` say what following a link
gives, and how it is taken back.
"""
