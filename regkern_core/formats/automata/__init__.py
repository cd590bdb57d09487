"""Automata in files, and regular expressions. `formats.py` has the table of formats."""
