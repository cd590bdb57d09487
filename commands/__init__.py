"""What `regkern` can do from a shell: one module for each command. `dispatch.py` has the table of them."""
