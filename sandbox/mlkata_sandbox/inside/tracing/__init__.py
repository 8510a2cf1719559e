"""Inside a child: records what each line of a program computes, for "Show the run".

`rewriting` adds calls of the `Tracer` to the code as it is loaded, and `summaries` puts values
into a few characters. Only a child that was started for a trace does any of this. It is given
public inputs alone, and no result or verdict is taken from it.
"""
