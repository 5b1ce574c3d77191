"""The numbers that sensible play is tuned by. tests/benchmarks/fit_tuning.py measures what each is worth."""

import attrs


@attrs.frozen(cache_hash=True)
class Tuning:
    """Worth has no unit. An ordinary fighter is worth about 2.5."""

    # What a fighter is worth.
    standing: float = 1.6
    """A felling blow is mostly more than enough, so standing at all is worth this much more health."""
    least_threat: float = 0.1
    """The threat of someone who cannot attack, since they still draw blows."""
    support: float = 1.25
    """How much what they do for their side by other means counts, beside their own attacks."""
    turns_ahead: float = 6.0
    """How many more turns a fighter is taken to have. A condition counts for its share of those."""
    drift_turns: float = 2.5
    """For how many turns regrowth or poison is counted."""
    kept: float = 0.7
    """The share that counts of what comes only later: a spare use, a summons, or a step of a clock."""
    trump: float = 0.05
    """The share that a use of an item for reacting adds to its holder's worth, so that it is not wasted.

    It shows only against a harmless move, as in tests/odds/test_sensible_effects.py.
    """
    now_and_then: float = 0.5
    """The share of the rounds in which a friend is taken to be down, or about to flee."""
    slight: float = 1.0
    """Less support than this, in damage a turn, is not traced to a partner."""
    bonding: float = 0.5
    """The share of someone's support that must hang on one friend, for the two to have a bond."""

    # What a move is worth.
    story: float = 0.7
    """Success in a check that only the story hangs on, as a share of its maker's worth. No fight shows it."""
    least_healing: float = 0.5
    """How much healing counts if it is far less than the foes deal. It only buys time."""
    most_healing: float = 1.5
    """How much it counts if it makes up for all that they deal."""

    # What a point is worth keeping: a share of what it would buy later, since that moment may never come.
    redraw: float = 0.4
    soak: float = 0.7
    degree: float = 0.79
    reroll: float = 0.57
    bad: float = 0.25
    """That of bad fortune, which buys the GM a foe's blow."""
    glut: float = 0.33
    """The more points someone holds, the less each is worth: by their number to this power.

    It shows only in a duel with much Luck, as in tests/odds/test_best_play.py.
    """


TUNED = Tuning()
