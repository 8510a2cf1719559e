"""Decides when and where code runs.

A request first passes `rates`, which bounds how much one learner may ask for. The `scheduler` then
gives its job a turn, within this machine's `capacity`. The job calls an `executor`, which runs the
code in the local sandbox, or sends it through the `broker` to a `worker` on another machine.

Batches and regrades wait in the database, from which the `backlog` feeds them to the same
scheduler. `in_order` does that for `mlkata grade`, and `metrics` counts it all.
"""
