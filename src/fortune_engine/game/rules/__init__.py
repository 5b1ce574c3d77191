"""The rules in motion: checks, damage, wounds and turns."""
