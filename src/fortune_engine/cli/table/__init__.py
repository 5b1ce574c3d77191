"""`fortune play`."""
