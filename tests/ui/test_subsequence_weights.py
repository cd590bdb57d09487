import itertools
import re
from decimal import Decimal

import pytest

from pages.ui.figures import subsequence_weights
from pages.ui.pipeline import links, runs
from pages.ui.pipeline.subsequence_weights import breakdown, heaviest

RUN = "/?learner=subsequence&target=subsequences&formula=aba&m=60&tests=10"
KINDS = ["normalize=1", "normalize=0", "normalize=1&cap=2"]


@pytest.mark.parametrize("kind", KINDS)
def test_all_of_a_strings_subsequences_leave_nothing_over(kind):
    _, s = links.open_link(f"{RUN}&{kind}")
    word = "abbab"
    every = {"".join(part) for n in range(6) for part in itertools.combinations(word, n)}
    weights = heaviest(s, len(every), word).weights
    parts, others, score = breakdown(s, word, [*weights, ("aaa", 5.0)])
    assert parts[-1] == ("aaa", 0)
    assert abs(score) > 0.01
    assert others == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("word", ["", "abbab", "ba" * 30])
def test_the_printed_numbers_add_up_to_the_score(kind, word):
    _, s = links.open_link(f"{RUN}&{kind}")
    printed = re.findall(r">([+−][\d,.]+)<", subsequence_weights.within(s, word, 3))
    *parts, score = (Decimal(number.replace("−", "-").replace(",", "")) for number in printed)
    assert sum(parts) == score
    assert float(score) == pytest.approx(runs.run(s).model.decision_function([word])[0], abs=1e-3)
    assert ("square root" in subsequence_weights.overall(s)) == ("normalize=1" in kind)
