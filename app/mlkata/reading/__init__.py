"""Reads the scripts and notebooks that someone hands in, and gives `Code`. Nothing is run.

`files.read_files` is the way in. It decodes each file, takes a notebook's code cells with
nbformat, and has IPython translate its own syntax into Python. Those two libraries are imported
only when a file needs them. The result does not depend on the problem: which file is run, and
what to do about pieces that do not parse, is settled when the code is graded.
"""
