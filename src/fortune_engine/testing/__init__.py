"""For testing flavors and tools. The strategies need the `testing` extra."""

from fortune_engine.testing.findings import BalanceTable, Finding, Review
from fortune_engine.testing.review import check_flavor, review_flavor
from fortune_engine.testing.scripts import script
from fortune_engine.testing.stage import Stage
from fortune_engine.testing.strategies import characters, games, house_rules, legal_moves, npcs

__all__ = [
    "BalanceTable",
    "Finding",
    "Review",
    "Stage",
    "characters",
    "check_flavor",
    "games",
    "house_rules",
    "legal_moves",
    "npcs",
    "review_flavor",
    "script",
]
