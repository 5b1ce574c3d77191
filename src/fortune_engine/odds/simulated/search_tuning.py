"""The numbers that the search for plans is tuned by. tests/benchmarks/fit_search.py measures each."""

import attrs


@attrs.frozen
class SearchTuning:
    """An order's effect is on its side's log-odds of winning."""

    # What is believed before any trial.
    usual_loss: float = 0.4
    """What an order tends to cost, if it is heeded in every fight. Most are worse than choosing afresh."""
    variation: float = 1.1
    """How far that varies from order to order."""
    prior_weight: float = 3.0
    """That belief counts as this many sightings, so an order that lies far out is soon believed."""
    interplay: float = 0.1
    """How far the effect of two orders together tends to lie from the sum of their own."""
    decisive: float = 0.8
    """An order whose own effect is this large, either way, has twice that interplay."""
    least_noise: float = 0.25
    """The trials are taken to keep at least this share of a bare win's variance."""

    # What is made of the trials.
    margin: float = 0.15
    """A fight scores 1 or -1, and this share of the winners' health that is left."""
    least_lead: float = 0.1
    """The effect that puts an order in the plan: about 2 points. Less is mostly the luck of the trials."""

    # When to stop.
    worth_finding: float = 0.003
    """An order gets more trials while they may be expected to add this much to the chance to win."""
    least_closeness: float = 0.05
    """The right plan may make a fight closer, so the chances of its two ends multiply to at least this."""
    most_steps: float = 78_000
    """The work of all the trials. So light fights get more trials than heavy ones."""
    always_afforded: float = 200
    """So many trials are allowed however heavy the fight, since fewer miss too much."""


SEARCH_TUNED = SearchTuning()
