"""Views of a run. They read its state and never change it."""
