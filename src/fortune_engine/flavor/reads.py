"""What content reads, whichever way it is written: as formulas, stock classes or classes of its own."""

from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.effects import Effect
from fortune_engine.flavor.formulas import SELF, Formula, Read
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.requirements import Requirement


def reads_of(value: object) -> set[Read]:
    """All that is read by anything within a value."""
    found: set[Read] = set()
    for part in parts(value, object):
        if isinstance(part, Requirement | Formula):
            # Whatever holds it knows whom its `each` stands for, and says so below.
            reads = part.reads if isinstance(part, Formula) else part._tree.reads
            found |= {read for read in reads if "each" not in (read.fact, read.of)}
        elif isinstance(part, Consequence | Effect):
            found |= part._asks
    return found


def tags_read(value: object) -> set[str]:
    """The tags that it looks for in a situation."""
    return {read.name for read in reads_of(value) if read.fact == "tags" and not read.of and read.name}


def bounds_of(requirement: Requirement, *, surely: bool = True) -> list[Read]:
    """What it cannot hold without. Unless `surely`, the first of any alternatives is among them."""
    return list(requirement._tree.needs(SELF.among, surely=surely))
