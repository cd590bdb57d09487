"""From a classifier back to an automaton, by Angluin's L*."""

from regkern_core.recovery.lstar import recover

__all__ = ["recover"]
