"""Lessons with goals that the server checks, and classes with a board for their teacher."""
