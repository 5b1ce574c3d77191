"""Pages to look at and to print. Each is one HTML file that needs no network."""
