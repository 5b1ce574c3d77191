"""The rules, written once, as a state machine that stops to ask for chance and for choices."""
