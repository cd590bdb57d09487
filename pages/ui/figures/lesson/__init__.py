"""Lessons as slides: reading their files, their text, their figures, and the page that students take home."""
