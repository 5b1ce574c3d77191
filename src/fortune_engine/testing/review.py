"""Reviewing a flavor, for `fortune flavor check` and for one line of pytest."""

from collections.abc import Iterable
from functools import partial

import attrs

import fortune_engine as fe
from fortune_engine.flavor import Flavor
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.plugin import read_plugin
from fortune_engine.mechanics.names import match_key
from fortune_engine.mechanics.validation import several, whole
from fortune_engine.testing.backward_traits import wrong_way
from fortune_engine.testing.balance import balance
from fortune_engine.testing.dead_content import dead_content
from fortune_engine.testing.findings import Finding, Review
from fortune_engine.testing.runtime_faults import failure, impure, played, unbuildable, unhashable, wordless
from fortune_engine.testing.self_harm import self_harm
from fortune_engine.testing.stray_tags import stray_tags


def _homebrew_of(scene: fe.Scene) -> Flavor:
    for flavor in scene.rules.flavors:
        if flavor.id == HOMEBREW:
            return flavor
    raise fe.FlavorError("The scene has no homebrew. Name one of its flavors instead.")


def review_flavor(
    flavor: object, *, plugins: Iterable[object] = (), games: int = 16, seed: int = 0
) -> Review:
    """Look for a flavor's faults, play random games with it, and work out what each entry is worth.

    Args:
        flavor: The id of an installed flavor, its module, or a `Scene` that has homebrew.
        plugins: Modules that it requires and that are not installed.
        games: How many random games to play, saving and loading on the way.
        seed: Picks the games.
    """
    whole(games, "The number of games")
    label = flavor if isinstance(flavor, str) else getattr(flavor, "__name__", type(flavor).__name__)
    try:
        if isinstance(flavor, fe.Scene):
            # The small fights are built for the usual rules.
            rules, label = attrs.evolve(flavor.rules, house_rules=fe.HouseRules()), _homebrew_of(flavor).id
        elif isinstance(flavor, str):
            rules = fe.load_rules(flavor, plugins=plugins)
        else:
            label = read_plugin(flavor, label).flavor.id
            rules = fe.load_rules(plugins=[flavor, *several(plugins)])
    except fe.FlavorError as error:
        return Review((Finding("refused", label, str(error)),))
    own = [entry for entry in rules.content if match_key(entry.flavor) == match_key(label)]
    granted = [entry for entry in rules._lookup.in_play if match_key(entry.flavor) == match_key(label)]
    findings = [*unhashable(own), *wordless(own), *impure(rules, own), *dead_content(rules, granted)]
    findings += self_harm(rules, own)
    findings += list(unbuildable(rules, own)) or played(rules, own, label, games, seed)
    review = partial(Review, notes=tuple(dict.fromkeys(stray_tags(rules, own))))
    # Odds mean nothing for effects that waver or fail.
    if any(finding.code not in ("never-applies", "self-harm", "unhashable") for finding in findings):
        return review(tuple(dict.fromkeys(findings)))
    try:
        findings += wrong_way(rules, own)
    except fe.FortuneError as error:
        return review(tuple(dict.fromkeys([*findings, failure(label, error)])))
    return review(tuple(dict.fromkeys(findings)), partial(balance, rules, own))


def check_flavor(flavor: object, *, plugins: Iterable[object] = (), games: int = 16, seed: int = 0) -> Review:
    """`review_flavor` as a test: any finding raises a `FlavorError` that lists them all. Notes do not."""
    __tracebackhide__ = True
    review = review_flavor(flavor, plugins=plugins, games=games, seed=seed)
    if review.findings:
        raise fe.FlavorError(" | ".join(map(str, review.findings)), code="findings")
    return review
