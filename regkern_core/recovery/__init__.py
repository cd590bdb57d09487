"""From a classifier back to an automaton.

Read `table.py` and then `lstar.py` beside Angluin's paper. `teachers.py` answers L*'s questions, `black_box.py`
reads a classifier's answers, and `result.py` is what comes back. `methods.py` puts them together as `recover`.
"""

from regkern_core.recovery.methods import recover

__all__ = ["recover"]
