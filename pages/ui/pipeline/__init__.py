"""From settings to results: the catalogue of learners and families, and the cached steps."""
