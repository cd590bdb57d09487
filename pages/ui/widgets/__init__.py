"""What every page is put together from: controls, text, charts and diagrams."""
