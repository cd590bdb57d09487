"""One visitor's session, and sharing the server among many."""
