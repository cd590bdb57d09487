"""Named random streams, so that redrawing one thing leaves all the others as they were."""

import zlib

import numpy as np

from regkern_core.errors import whole_number

RandomState = int | np.random.Generator | np.random.RandomState | None


def derive(random_state: RandomState, *names: str | int) -> int:
    """A seed that depends on `random_state` and `names` only. `None` gives a fresh one each time."""
    if random_state is None or isinstance(random_state, np.random.Generator | np.random.RandomState):
        source = np.random.default_rng() if random_state is None else random_state
        seed = int.from_bytes(source.bytes(8), "little")
    else:
        seed = whole_number(random_state, "The seed", least=0)
    key = [zlib.crc32(str(name).encode()) for name in names]
    bits = int(np.random.SeedSequence(seed, spawn_key=key).generate_state(1, np.uint64)[0])
    return bits >> 11  # That leaves 53 bits, which a float, and so JSON or a spreadsheet, holds exactly.


def stream(random_state: RandomState, *names: str | int) -> np.random.Generator:
    """The generator that `names` pick out under `random_state`."""
    return np.random.default_rng(derive(random_state, *names))
