"""The Target page: the ways to give a target, and what came of it."""
