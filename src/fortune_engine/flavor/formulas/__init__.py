"""Formulas: how much, whether and whom, as text that is the same in Python and in a file.

`syntax` tidies and parses it, `grammar` makes a tree of it, and `facts` lists the names that it may use. The
nodes of the tree are in `numbers`, `logic` and `selectors`, over the base in `tree`.
"""

from fortune_engine.flavor.formulas.formula import (
    SELF,
    TARGET,
    Amount,
    Formula,
    Number,
    Whether,
    Which,
    Who,
    amount_words,
    check_words,
    to_amount,
    to_which,
    to_who,
    tree_of,
)
from fortune_engine.flavor.formulas.tree import ANYTHING, Read

__all__ = [
    "ANYTHING",
    "SELF",
    "TARGET",
    "Amount",
    "Formula",
    "Number",
    "Read",
    "Whether",
    "Which",
    "Who",
    "amount_words",
    "check_words",
    "to_amount",
    "to_which",
    "to_who",
    "tree_of",
]
