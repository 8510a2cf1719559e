"""The half of the sandbox that runs in the warm parent and in each child.

This code shares a process with a learner's, so it holds no secret and decides no verdict.
"""
