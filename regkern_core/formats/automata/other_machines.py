"""Refusing by name what looks like an automaton, but does not accept or reject strings."""

from regkern_core.errors import InputError


def other_machine(kind: str, evidence: str) -> InputError:
    """The error for a file that holds a `kind` of machine, such as "a Mealy machine"."""
    return InputError(
        f"This is {kind} ({evidence}), not a finite automaton that accepts or rejects. Open a DFA or an NFA."
    )
