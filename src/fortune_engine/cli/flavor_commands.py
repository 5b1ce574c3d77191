"""`fortune flavor list`, `show` and `check`."""

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.terminal import heading, progress_bar, say, say_rows, styled
from fortune_engine.flavor import load_flavor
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


def _from_file(name: str) -> object | None:
    """Load the flavor if `name` is a path. An id never has a dot or a slash."""
    return load_flavor(name) if set(name) & set("./\\") else None


def show(name: str) -> None:
    plugin = _from_file(name)
    rules = fe.load_rules(plugins=[plugin]) if plugin else fe.load_rules(name)
    # Skip the core, which comes first, and the flavors that were loaded only as requirements.
    required = {id for flavor in rules.flavors for id in flavor.requires}
    flavor = [flavor for flavor in rules.flavors if flavor.id not in required][-1]
    say(styled(flavor.name, "bold"), f" ({flavor.id} {flavor.version})")
    say(flavor.description)
    if flavor.requires:
        say(f"It builds on: {', '.join(flavor.requires)}.")
    for title, entries in fe.catalogue(rules, flavor=flavor.id).sections.items():
        heading(title)
        for entry in entries:
            say(styled(entry.name, "cyan"), f" ({text.bare(entry.id)})", indent=2)
            if entry.description:
                say(styled(entry.description, "italic"), indent=4)
            for effect in entry.effects:
                say(f"- {effect}", indent=4, hang=2)


def check(name: str) -> bool:
    """Print a flavor's review. Return whether it has no findings."""
    review = review_flavor(_from_file(name) or name)
    with progress_bar() as bar:
        bar.add_task("Weighing each entry", total=None)
        tables = review.balance
    for table in tables:
        heading(table.title)
        header = [styled(column, "underline") for column in table.columns]
        say_rows([header, *table.rows])
    if review.notes:
        heading(f"{text.counted(len(review.notes), 'note')}, on what may be a mistake:")
    for note in review.notes:
        say(styled(str(note), "yellow"), indent=2)
    heading(f"{text.counted(len(review.findings), 'finding')}:" if review.findings else "No findings.")
    for finding in review.findings:
        say(styled(str(finding), "red"), indent=2)
    return not review.findings
