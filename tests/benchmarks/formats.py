"""Process CPU time to read or refuse the worst files within the limits: `python -m tests.benchmarks.formats`."""

import io
import random
import time
from functools import partial

from regkern_core import formats, limits
from regkern_core.dfa.sampling import random_dfa
from regkern_core.errors import InputError

STATES = limits.TARGET_STATES.most
STRINGS = limits.STRINGS.most
PIECES = limits.AUTOMATON_PIECES.most - 1000
SYMBOLS = [str(number) for number in range(limits.ALPHABET.most)]
JFLAP = '<structure><type>fa</type><state id="0"><initial/></state>'
DOT = "digraph { __start0 -> a "


def filled(head, piece, tail="", most=limits.AUTOMATON_BYTES.most, size=limits.AUTOMATON_BYTES.most):
    return head + piece * min(most, (size - len(head + tail)) // len(piece.encode())) + tail


def automata():
    for symbols in "01", SYMBOLS, "abcdefghijklmnopqrs":
        dfa = random_dfa(STATES, symbols, 0)
        for kind, write in formats.writers(formats.AUTOMATON_FORMATS):
            yield f"{kind.name}, 5,000 states, {len(symbols)} symbols", write(dfa)
    rows = dfa.transitions.tolist()
    att = "".join(f"{a}\t{b}\t{s}\t{s}\n" for a, row in enumerate(rows) for s, b in zip(dfa.alphabet, row, strict=True))
    yield "AT&T, 5,000 states, 19 symbols", att
    yield "AT&T, the same with a blow-up", att + "0 1 a\n0 2 <eps>\n"
    yield "DOT, the same with a blow-up", formats.to_dot(dfa)[:-2] + "s0 -> s1 [label=ε] }"
    wide = "".join(f'{i} -> {(i + step) % 4999} [label="[!-~]"]\n' for i in range(4999) for step in range(1, 20))
    yield "DOT, wide classes with a blow-up", "digraph { __start0 -> 0\n" + wide + "}"
    yield "DOT, all tokens", filled(DOT, "a ", "}")
    yield "DOT, tokens just within the limit", filled(DOT, "a ", "}", PIECES)
    yield "DOT, all different names", DOT + " ".join(map(str, range(PIECES))) + "}"
    yield "DOT, one attribute list", filled(DOT + "a [", "a=b ", "]}")
    yield "DOT, one label", filled(DOT + 'a -> a [label="', "a,", '"]}')
    yield "DOT, one name", filled(DOT + 'a [label="', "a ", '"]}')
    yield "DOT, nested groups", DOT + "{" * 40 + " ".join(map(str, range(440_000))) + "}" * 41
    yield "JFLAP, empty tags", filled(JFLAP, "<a/>", "</structure>", PIECES)
    yield "JFLAP, entities", filled(JFLAP, "&#13;", "</structure>")
    yield "JSON, numbers", filled("[", "1e300,", "1]", PIECES)


def samples():
    full = partial(filled, size=limits.FILE_BYTES.most)
    rng = random.Random(0)
    for length, write in (500, formats.sample_csv), (250, formats.sample_abbadingo):
        words = [f"{rng.getrandbits(length):0{length}b}" for _ in range(STRINGS - 100)]
        yield f"{write.__name__}, 10 MB", write(words, [word < "1" for word in words])
    yield "CSV, symbols that are words", full("", "ab cd " * 86 + ",1\n", most=STRINGS)
    yield "CSV, spaced symbols", full("", "a b " * 129 + ",1\n", most=STRINGS)
    yield "CSV, 100 columns", full("string,label" + ",c" * 98 + "\n", "01,1" + ",1234" * 98 + "\n", most=STRINGS)
    yield "CSV, escapes", full("", "a" * 450 + "\\," * 19 + "\t1\n", most=STRINGS)
    yield "CSV, short rows", full("", "0,+\n")
    yield "CSV, blank cells", full("01,1\n", "," * 68 + "\n", most=149_000)
    yield "CSV, one row", full("", "0,")
    yield "CSV, one string", full("", "0 ", ",1")
    yield "CSV, all different symbols", "".join(f"{n} " + ",1\n" * (n % 100 == 0) for n in range(1, 1_400_001))
    yield "StaMinA, short rows", full("", "+ 1 1\n", most=149_000)


def report(name, work):
    started = time.process_time()
    try:
        work()
        outcome = "done"
    except InputError as error:
        outcome = f"refused: {str(error)[:60]}"
    print(f"{time.process_time() - started:5.2f} s  {name:<42} {outcome}", flush=True)


def main():
    for read, files in (formats.open_automaton, automata()), (formats.read_sample, samples()):
        for name, text in files:
            report(name, partial(read, io.BytesIO(text.encode()), limited=True))
    formats.from_regex("0")  # Imports and compiling are paid for once.
    nested = "(" * 600 + "a" + ")*" * 600
    for text in ".*1.{11}", ".*1.{30}", r"\w*a\w{30}", "((a{1000}){1000}){1000}", "(a?){7000}", "a{14000}", nested:
        report(f"regex {text[:30]}", partial(formats.from_regex, text))
    dfa = random_dfa(STATES, "01", 0)
    for write in formats.to_jflap, formats.to_dot, formats.to_json, formats.to_svg, formats.to_tikz:
        report(f"write {write.__name__}, 5,000 states", partial(write, dfa))


if __name__ == "__main__":
    main()
