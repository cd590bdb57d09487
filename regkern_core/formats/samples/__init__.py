"""Samples in files. `formats.py` has the table of formats."""
