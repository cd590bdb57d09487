"""The Kernel page's own settings."""

from pages.ui.settings.kinds import Choice, Number, Text
from pages.ui.settings.view import View

KERNEL_VIEW = Choice(
    "kernel.view",
    "hand",
    "Topic",
    "Five views of the kernel, from the smallest up.",
    options={
        "hand": "Count by hand",
        "estimate": "Exact and estimated",
        "sample": "The sample's shape",
        "separable": "Why it separates",
        "sums": "Sums of languages",
    },
)
X = Text("kernel.x", "0110", "First string, x", "Any short string. Empty, or ε, is the empty string.", longest=60)
Y = Text("kernel.y", "1110", "Second string, y", "Strings that end alike tend to score higher.", longest=60)
KERNEL_N = Number(
    "kernel.n",
    18,
    "Count automata of size",
    "The n of the exact kernel, and of the estimate beside it.",
    least=1,
    most=1000,
)
EPSILON = Number(
    "kernel.epsilon",
    0.05,
    "Precision, ε",
    "How close the estimate must be to the exact kernel.",
    least=1e-4,
    most=0.5,
    stops=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2),
    wording="{:g}".format,
)
RISK = Number(
    "kernel.delta",
    0.05,
    "Risk, δ",
    "The chance that the estimate may be further off than that.",
    least=1e-6,
    most=0.5,
    stops=(0.001, 0.01, 0.05, 0.1, 0.2, 0.5),
    wording="{:g}".format,
)
FIRST_DIVISOR = Number("kernel.a", 2, "First divisor, a", "cₐ is the multiples of a, in binary.", least=1, most=30)
SECOND_DIVISOR = Number("kernel.b", 5, "Second divisor, b", "Try two divisors with a common factor.", least=1, most=30)

VIEW = View("kernel", (KERNEL_VIEW, X, Y, KERNEL_N, EPSILON, RISK, FIRST_DIVISOR, SECOND_DIVISOR))
