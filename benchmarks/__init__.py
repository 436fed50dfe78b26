"""Glassnet's speed beside its peers and its targets. Run it alone on the machine: `make benchmark`."""
