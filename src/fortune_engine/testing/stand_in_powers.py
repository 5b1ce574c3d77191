"""Powers for a foe in the balance tables, so that a ward meets a threat though its own flavor has none."""

from fortune_engine.flavor import read_flavor
from fortune_engine.flavor.discovery import with_plugins
from fortune_engine.flavor.rulebook import Rulebook

# Each does about as much as a sword.
_POWERS = """
name = "Stand-ins of the balance tables"

[[powers]]
name = "Stand-in Bolt"
effects = [{ type = "ability", attribute = "smart", rating = 2 }]

[[powers]]
name = "Stand-in Curse"
effects = [{ type = "ability", target = "foe", then = [
    { type = "call-check", attribute = "smart", aim = "target", failure = [
        { type = "deal-harm", amount = 2, aim = "target" }] },
] }]
"""


def with_stand_ins(rules: Rulebook) -> Rulebook:
    return with_plugins(rules, [read_flavor(_POWERS)])
