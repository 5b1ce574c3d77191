"""The numbers that the search for plans is tuned by. tests/benchmarks/fit_search.py measures each."""

import attrs


@attrs.frozen
class SearchTuning:
    """An order's effect is on its side's log-odds of winning."""

    # What is believed before any trial.
    usual_loss: float = 0.3
    """What an order tends to cost, if it is heeded in every fight. Most are worse than choosing afresh."""
    variation: float = 0.7
    """How far that varies from order to order."""
    prior_weight: float = 3.0
    """That belief counts as this many sightings, so an order that lies far out is soon believed."""
    least_noise: float = 0.35
    """An order is taken to leave at least this share of a bare win's variance in its trials."""
    noise_weight: float = 3.0
    """That belief counts as four times so many trials of an even fight."""

    # What is made of the trials.
    least_lead: float = 0.08
    """The effect that puts an order in the plan."""
    decisive: float = 0.4
    """An order that leads by this much makes it another fight, in which other orders may do otherwise."""
    without_it: float = 0.4
    """How much a trial that lacks such an order then counts, as evidence and against the budget."""

    # When to stop.
    worth_finding: float = 0.002
    """An order gets more trials while they may be expected to add this much to the chance to win."""
    least_closeness: float = 0.05
    """The right plan may make a fight closer, so the chances of its two ends multiply to at least this."""
    most_steps: float = 78_000
    """The work of all the trials. So light fights get more trials than heavy ones."""


SEARCH_TUNED = SearchTuning()
