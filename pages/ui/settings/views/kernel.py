"""The Kernel page's own settings."""

from pages.ui.settings.kinds import Choice, Number, Text
from pages.ui.settings.view import View

HOW_TO_TYPE = (
    "Each character is a symbol, a space too. Commas only separate symbols, as in 0,1,1 or coin,push, and so do "
    "spaces between single ones. Leave it empty, or type ε, for the empty string."
)

KERNEL_VIEW = Choice(
    "kernel.view",
    "hand",
    "Topic",
    "From two strings, to a sample, to what is proved.",
    options={
        "hand": "Count by hand",
        "estimate": "Exact and estimated",
        "sample": "The sample's shape",
        "separable": "Why it separates",
        "sums": "Sums of languages",
        "bound": "Guarantees",
    },
)
X = Text("kernel.x", "0110", "First string, x", HOW_TO_TYPE, longest=60)
Y = Text("kernel.y", "1110", "Second string, y", HOW_TO_TYPE, longest=60)
KERNEL_N = Number(
    "kernel.n",
    18,
    "Most states, n",
    "The greatest size of the automata that are counted here. It is not the size that Learn uses.",
    least=1,
    most=1000,
)
EPSILON = Number(
    "kernel.epsilon",
    0.05,
    "Error allowed",
    "How far the estimate may be from the exact share.",
    least=1e-4,
    most=0.5,
    stops=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2),
    wording="±{:g}".format,
)
RISK = Number(
    "kernel.delta",
    0.05,
    "Risk of more",
    "The chance that you accept of the estimate being further off than that.",
    least=1e-6,
    most=0.5,
    stops=(0.001, 0.01, 0.05, 0.1, 0.2, 0.5),
    wording=lambda risk: f"{100 * risk:g}%",
)
FIRST_DIVISOR = Number("kernel.a", 2, "First divisor", "The first automaton accepts its multiples.", least=1, most=30)
SECOND_DIVISOR = Number("kernel.b", 5, "Second divisor", "Try two divisors with a common factor.", least=1, most=30)

VIEW = View("kernel", (KERNEL_VIEW, X, Y, KERNEL_N, EPSILON, RISK, FIRST_DIVISOR, SECOND_DIVISOR))
