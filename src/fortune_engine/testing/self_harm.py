"""Harm that was meant for whoever fails a called check, and falls on whoever called for it."""

from collections.abc import Iterator, Sequence

from fortune_engine import flavor as f
from fortune_engine.flavor.formulas import check_words
from fortune_engine.flavor.harmfulness import harms
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.testing.findings import Finding

_OWN_SIDE = {"self", "allies", "summons"}


def self_harm(rules: Rulebook, own: Sequence[f.Content]) -> Iterator[Finding]:
    """A hindrance may mean it, and so may a branch that also affects someone else."""
    for entry in (each for each in own if not isinstance(each, f.Hindrance)):
        for call in parts(entry, f.CallCheck):
            steps = list(parts(call.failure, f.Consequence))
            unaimed = all(step.aim == "self" for step in steps)
            if unaimed and call.aim.among - _OWN_SIDE and harms(rules, steps, entry):
                yield Finding(
                    "self-harm",
                    entry.id,
                    f"It calls on others for {check_words(call.attribute, 'check')}, but their failure "
                    'harms its own holder. Give each step of failure aim="target".',
                )
