"""Runs untrusted Python and returns plain data. It knows nothing of problems.

Three kinds of process are involved. The server starts a *warm parent*, which has imported NumPy or
another library. The parent forks *children*, which lock themselves and then run one job each.

The rest of mlkata uses only the modules at this level:

- `api` opens a sandbox, `protocol` is the conversation with a child, and `values` is what results
  are made of.
- `program`, `statements`, `names` and `dependencies` read Python, in the same way on both sides.

Behind them, `supervisor/` runs in the server, and `inside/` runs in the parent and the children.
`libraries/` prepares each library, and `encoding` carries values from a child to the server.
"""
