"""Pictures of automata. `formats.py` has the table of formats."""
