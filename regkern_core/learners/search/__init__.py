"""Feature automata found by search, where the paper draws them blind. docs/search.md explains the method.

Read the modules in this order.

The whole
    classifier      the estimator
    tally           the sample as the rest read it
    team            shares one budget, counted in `steps`, among the searches
    pool            ranks what they find by `description` length and `tightness`
    vote            weighs the best of them

The searches
    by_annealing    fits a table to the labels, one transition at a time
    by_breeding     grows and crosses automata, towards a tight language
    by_covering     builds a union of small languages
    by_merging      merges states whose words have like labels
    by_walks        merges states from which the words go on alike

Their tools
    chain           one run of annealing, with its `moves`, its `reshaping` and its `trace` of the words
    red_blue        one run of merging, on a `prefix_tree`, guided by `merge_evidence`
    soft_paths      one run of Gibbs sampling
    compiling       how the loops are compiled
"""

from regkern_core.learners.search.classifier import SearchedDFAClassifier

__all__ = ["SearchedDFAClassifier"]
