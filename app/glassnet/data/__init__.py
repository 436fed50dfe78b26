"""Rows to learn from: built-in sets, given rows, and how they become inputs and targets."""
