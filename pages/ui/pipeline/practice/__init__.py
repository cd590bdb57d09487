"""The three games of the Practice page: their exercises, the work that a link holds, and how it is judged."""
