"""The half of the sandbox that runs in the server: it starts parents and watches children.

No learner's code runs here, and whatever a child sends back is read as untrusted.
"""
