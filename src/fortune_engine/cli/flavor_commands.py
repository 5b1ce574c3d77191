"""`fortune flavor list`, `show` and `check`."""

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli.terminal import heading, progress_bar, say, say_rows, styled, warn
from fortune_engine.flavor import Flavor, load_flavor
from fortune_engine.testing import Review, review_flavor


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


def _read(name: str) -> object:
    """The flavor or the scene in a file, or else the id itself, which never has a dot or a slash."""
    if not set(name) & set("./\\"):
        return name
    try:
        return load_flavor(name)
    except fe.FlavorError as error:
        scene = fe.load_scene(name) if error.code == "wrong-kind" else None
        if scene is None or all(flavor.id != "homebrew" for flavor in scene.rules.flavors):
            raise
        return scene


def _rules_and_flavor(source: object) -> tuple[fe.Rulebook, Flavor]:
    if isinstance(source, fe.Scene):
        rules = source.rules
    else:
        rules = fe.load_rules(source) if isinstance(source, str) else fe.load_rules(plugins=[source])
    # Skip the core, which comes first, and the flavors that were loaded only as requirements.
    required = {id for flavor in rules.flavors for id in flavor.requires}
    return rules, [flavor for flavor in rules.flavors if flavor.id not in required][-1]


def show(name: str) -> None:
    rules, flavor = _rules_and_flavor(_read(name))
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


def check(name: str, *, balance: bool) -> bool:
    """Print a flavor's review. Return whether it has no findings."""
    review = review_flavor(_read(name))
    if review.notes:
        heading(f"{text.counted(len(review.notes), 'note')}, on what may be a mistake:")
    for note in review.notes:
        say(styled(str(note), "yellow"), indent=2)
    heading(f"{text.counted(len(review.findings), 'finding')}:" if review.findings else "No findings.")
    for finding in review.findings:
        say(styled(str(finding), "red"), indent=2)
    if balance:
        _say_balance(review)
    elif not review.findings:
        warn("To see what each entry is worth, add --balance. That can take minutes.")
    return not review.findings


def _say_balance(review: Review) -> None:
    with progress_bar() as bar:
        task = bar.add_task("Weighing each entry", total=None)
        tables = review.weigh(lambda done, total: bar.update(task, completed=done, total=total))
    for table in tables:
        heading(table.title)
        say_rows([[styled(column, "underline") for column in table.columns], *table.rows])
