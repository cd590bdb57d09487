"""What `regkern` can do from a shell: one module for each command. `launch.py` has the table of them."""
