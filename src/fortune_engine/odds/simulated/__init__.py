"""Simulated odds: fights are played many times, and the runs are added up into a report."""
