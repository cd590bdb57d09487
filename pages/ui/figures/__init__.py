"""From results to charts, diagrams, tables and sentences. Nothing here needs a server."""
