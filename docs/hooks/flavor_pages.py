"""A page for each folder in `flavors/`, from the installed flavor's content and its README."""

import re
from collections.abc import Iterable
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

import fortune_engine as fe
from fortune_engine.flavor import Flavor

FLAVORS = Path(__file__).parents[2] / "flavors"
INDEX = "flavors/index.md"
HOW_IT_PLAYS = re.compile(r"^## How it plays\n.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)


def on_config(config: MkDocsConfig) -> None:
    section = next(item["Flavors"] for item in config.nav or () if "Flavors" in item)
    section[:] = [INDEX, *(f"flavors/{id}.md" for id in _ids())]


def on_files(files: Files, config: MkDocsConfig) -> None:
    for id in _ids():
        readme = (FLAVORS / id / "README.md").read_text(encoding="utf-8")
        files.append(File.generated(config, f"flavors/{id}.md", content=flavor_page(*_load(id), readme)))


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if page.file.src_uri != INDEX:
        return markdown
    flavors = [_load(id)[1] for id in _ids()]
    rows = [f"| [{_text(each.name)}]({each.id}.md) | {_text(each.description)} |" for each in flavors]
    return markdown.replace("{{ flavors }}", "\n".join(["| flavor | what it is |", "|---|---|", *rows]))


def _ids() -> list[str]:
    return sorted(path.parent.name for path in FLAVORS.glob("*/pyproject.toml"))


def _load(id: str) -> tuple[fe.Rulebook, Flavor]:
    try:
        rules = fe.load_rules(id)
    except fe.FortuneError as error:
        raise PluginError(f"The manual needs every flavor: pip install ./flavors/{id}. {error}") from error
    return rules, next(flavor for flavor in rules.flavors if flavor.id == id)


def _text(text: str) -> str:
    """One line that neither Markdown nor HTML can take for markup."""
    return re.sub(r"[^\w ,.']|_", lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def flavor_page(rules: fe.Rulebook, flavor: Flavor, readme: str) -> str:
    """The page's Markdown. The README is Markdown already; all content is plain text."""
    how_it_plays = HOW_IT_PLAYS.search(readme)
    if not how_it_plays:
        raise PluginError(f"The README of {flavor.id} has no section called 'How it plays'.")
    folder = f"flavors/{flavor.id}"
    parts = [
        f"# {_text(flavor.name)}",
        _text(flavor.description),
        f'```sh\npip install ".[cli]" ./{folder}\nfortune play {folder}/scene.toml --auto\n```',
        how_it_plays[0],
    ]
    for title, entries in fe.catalogue(rules, flavor=flavor.id).sections.items():
        parts.append(f"## {title}")
        if entries[0].kind == "npc":
            parts.append(_npc_table(rules, entries))
        parts.append(f'<div class="entries">{"".join(map(_card, entries))}</div>')
    return "\n\n".join(parts)


def _card(entry: fe.Described) -> str:
    id = _text(entry.id.partition(":")[2])
    description = entry.description and f"<p><em>{_text(entry.description)}</em></p>"
    facts = "".join(f"<li>{_text(fact)}</li>" for fact in entry.effects)
    return (
        f'<div id="{entry.kind}-{id}"><p><strong>{_text(entry.name)}</strong> <code>{id}</code></p>'
        f"{description}{facts and f'<ul>{facts}</ul>'}</div>"
    )


def _npc_table(rules: fe.Rulebook, templates: Iterable[fe.Described]) -> str:
    npcs = [fe.create_npc(rules, template=template.id, id="npc") for template in templates]
    rows = [f"| {_text(n.name)} | {n.tough} | {n.quick} | {n.smart} | {n.max_health} |" for n in npcs]
    return "\n".join(["| NPC | Tough | Quick | Smart | health |", "|---|--:|--:|--:|--:|", *rows])
