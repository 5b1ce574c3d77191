"""The decorator for values that no user ever holds, and that each move makes by the dozen."""

from functools import partial
from typing import TYPE_CHECKING

import attrs

__all__ = ["inner_value"]

# It is mypy that keeps them frozen. Guarding each field at run time as well costs a fight 5% of its time.
if TYPE_CHECKING:
    from attrs import frozen as inner_value
else:
    inner_value = partial(attrs.define, unsafe_hash=True)
