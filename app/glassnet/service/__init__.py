"""What REST, the command line and Python share."""
