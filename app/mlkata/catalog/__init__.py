"""Turns YAML files into validated problems. Nothing here runs a problem's code.

`problem` is the file's format, with `steps` for derivations and `parts` for problems in several
parts. `loading` reads one file, through `yaml_text`, and reports what is wrong as `defects`.
`catalog` finds the problems on disk by slug, and `uploaded` loads one from memory.
"""
