"""What content reads, whichever way it is written: as formulas, stock classes or classes of its own."""

from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.effects import Effect
from fortune_engine.flavor.formulas import Formula, Read
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.requirements import Requirement


def reads_of(value: object) -> set[Read]:
    """All that is read by anything within a value."""
    found: set[Read] = set()
    for part in parts(value, object):
        if isinstance(part, Requirement):
            found |= part._tree.reads
        elif isinstance(part, Formula):
            found |= part.reads
        else:
            found |= getattr(part, "_asks", set()) if isinstance(part, Consequence | Effect) else set()
    return found


def tags_read(value: object) -> set[str]:
    """The tags that it looks for in a situation."""
    return {read.name for read in reads_of(value) if read.fact == "tags" and not read.of and read.name}
