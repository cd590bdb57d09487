"""The parts of the pages, in one folder for each page."""
