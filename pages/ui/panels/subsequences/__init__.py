"""The parts of the Subsequences page."""
