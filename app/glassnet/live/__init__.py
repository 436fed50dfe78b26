"""Runs that a browser watches: the websocket protocol, pacing, and the processes that they live in."""
