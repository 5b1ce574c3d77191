"""How a save or a log names the flavors of a rulebook."""

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.mechanics.saved import saved_as


@saved_as("flavor")
@attrs.frozen
class SavedFlavor:
    """A flavor that a game uses.

    Attributes:
        data: The whole of a data flavor that was not installed, as the JSON text of a flavor file.
    """

    id: str
    version: str
    data: str = ""


def saved_flavors(rules: Rulebook) -> tuple[SavedFlavor, ...]:
    shelved = dict(rules._shelved)
    flavors = [SavedFlavor(pack.flavor.id, pack.flavor.version, pack.data or "") for pack in rules._packs]
    flavors += [SavedFlavor(id, version, shelved.get(id, "")) for id, version in rules._absent]
    return tuple(sorted(flavors, key=lambda flavor: flavor.id))
