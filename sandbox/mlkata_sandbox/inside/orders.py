"""What the supervisor and the warm parent agree on."""

import struct

ORDER = struct.Struct("i?")
"""A child to end, or 0, and whether a core is free, so that the next child has time to rehearse.

When two descriptors come with the order, a child is forked to own them. A third is a problem's
files, which the parent hands on unread.
"""
PID = struct.Struct("i")
"""The parent's answer, on the new child's channel."""
ENDING = struct.Struct("i")
"""A question that holds a child's pid, and its answer: the signal that ended the child, or 0."""
STILL_RUNNING = -1
"""The answer for a child that has not ended."""

FILES_DESCRIPTOR = 63
"""Where a child has that third one. It is the highest that a child may hold."""

BACKSTOP_CPU_SECONDS = 900
"""For a supervisor that has been stopped. One that runs keeps a much finer account."""
