"""The parts of the Recover page."""
