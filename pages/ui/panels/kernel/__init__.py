"""The parts of the Kernel page."""
