"""One page's lab: a command goes in, and a frame comes out.

It has no store, socket, clock or classroom; a `Host` supplies those. Read `state`, `session`, `handlers`
and then `frames`.
"""
