"""One document, the Experiment, and the one Run that trains it for every interface."""
