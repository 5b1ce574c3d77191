"""`fortune flavor list`, `show` and `check`."""

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.terminal import heading, progress_bar, say, say_rows, styled
from fortune_engine.testing import review_flavor


def list_installed() -> None:
    found = fe.installed_flavors()
    if not found:
        say("No flavor is installed. In a clone, try: pip install ./flavors/space-opera")
    for id, flavor in found.items():
        if isinstance(flavor, fe.FlavorError):
            say(styled(id, "bold"), " ", styled("(broken)", "red"))
            say(str(flavor), indent=4)
        else:
            say(styled(id, "bold"), f" ({flavor.name} {flavor.version})")
            say(flavor.description, indent=4)


def show(id: str) -> None:
    rules = fe.load_rules(id)
    flavor = next(flavor for flavor in rules.flavors if text.match_key(flavor.id) == text.match_key(id))
    say(styled(flavor.name, "bold"), f" ({flavor.id} {flavor.version})")
    say(flavor.description)
    if flavor.requires:
        say(f"It builds on: {', '.join(flavor.requires)}.")
    sections = {
        "Character types": rules.character_types,
        "Edges": rules.edges,
        "Powers": rules.powers,
        "Hindrances": rules.hindrances,
        "Gear": rules.gear,
        "Healing": rules.healing_methods,
        "Conditions": rules.conditions,
        "Counters": rules.counters,
        "NPCs": rules.npcs,
    }
    for title, entries in sections.items():
        if own := [entry for entry in entries if entry.flavor == flavor.id]:
            heading(title)
        for entry in own:
            say(styled(entry.name, "cyan"), f" ({text.bare(entry.id)})", indent=2)
            if entry.description:
                say(styled(entry.description, "italic"), indent=4)
            for effect in entry.describe():
                say(f"- {effect}", indent=4, hang=2)


def check(id: str) -> bool:
    """Print a flavor's review, and say whether it is sound."""
    review = review_flavor(id)
    with progress_bar() as bar:
        bar.add_task("Weighing each entry", total=None)
        tables = review.balance
    for table in tables:
        heading(table.title)
        header = [styled(column, "underline") for column in table.columns]
        say_rows([header, *table.rows])
    heading(f"{text.counted(len(review.findings), 'finding')}:" if review.findings else "No findings.")
    for finding in review.findings:
        say(styled(str(finding), "red"), indent=2)
    return not review.findings
