"""A scene's text with an edit from `tune`, in which the GM's comments and layout stay as they are."""

import json
import re
from collections import ChainMap
from pathlib import Path

import attrs
import tomlkit
from tomlkit.exceptions import TOMLKitError

import fortune_engine as fe
from fortune_engine import odds, text
from fortune_engine.cli.scene_text import loaded_beside

_HEADER = re.compile(r"""\s*\[\[?\s*(["']?)([\w\s-]+)\1\s*(\.[^]]*)?]]?\s*(?:#.*)?""")
# A byte-order mark and the code fence of a file copied from a chat stand outside the document.
_WRAPPED = re.compile(r"(\ufeff*(?:```\w*\n)?)(.*?)((?<=\n)```\s*)?", re.DOTALL)


def edited(original: bytes, edit: odds.Edit, path: Path) -> bytes:
    """The new file, in the same encoding and line ends. It is read back as if at `path`, to be sure of it."""
    encoding, name = json.detect_encoding(original), f"{path} cannot be written"
    old = original.decode(encoding)
    line_end = found[0] if (found := re.search("\r\n|\r|\n", old)) else "\n"
    whole = _WRAPPED.fullmatch(re.sub("\r\n?", "\n", old))
    assert whole
    before, body, after = whole.groups("")
    try:
        body = (_json if body.lstrip().startswith("{") else _toml)(body, edit)
    except TOMLKitError as error:
        raise fe.SceneError(f"{name}: {error}. Make the edit by hand.") from error
    new = (before + body + after).replace("\n", line_end).encode(encoding)
    if _gist(loaded_beside(path, new, name)) != _gist(edit.scene):
        raise fe.SceneError(f"{name}, since it would not be the fight that was tried. Make the edit by hand.")
    return new


def _gist(scene: fe.Scene) -> list[tuple[fe.Character, bool]]:
    """Namesakes may be numbered another way, which makes no odds."""
    caught = scene.opening.surprised or ()
    return [(attrs.evolve(who, id="", name=""), who.id in caught) for who in scene.characters]


def _spaced(words: str) -> str:
    return words.replace("\N{NO-BREAK SPACE}", " ")


def _json(body: str, edit: odds.Edit) -> str:
    edit.apply_to(document := json.loads(_spaced(body)))
    indent = re.search(r"\n([ \t]+)", body)
    return json.dumps(document, indent=indent[1] if indent else None, ensure_ascii=False) + "\n"


def _toml(body: str, edit: odds.Edit) -> str:
    """tomlkit would gather tables of one name that stand apart, so it is given them one at a time."""
    top, *pieces = _pieces(body)
    head, places = tomlkit.parse(_spaced(top)), [n for n, piece in enumerate(pieces) if _starts_an_npc(piece)]
    documents = [tomlkit.parse(_spaced(pieces[place])) for place in places]
    sheets = [found[0] if isinstance(found, list) else found for each in documents for found in each.values()]
    kept = list(sheets)
    edit.apply_to(ChainMap(head, {"npcs": kept} if kept else {}))
    for place, document, sheet in zip(places, documents, sheets, strict=True):
        stays = any(sheet is each for each in kept)
        pieces[place] = (
            _with_comments(pieces[place], document.as_string())
            if stays
            else re.sub("(?m)^(?=.)", "# ", pieces[place])
        )
    return _with_comments(top, head.as_string()) + "".join(pieces)


def _with_comments(old: str, new: str) -> str:
    """tomlkit drops a comment along with the item that it stands by, so that line is kept as a comment."""
    lines = (line.strip() for line in old.splitlines() if "#" in line)
    lost = "".join(f"# {line}\n" for line in lines if _spaced(line[line.rindex("#") :]) not in new)
    return new.removesuffix("\n") + "\n" + lost if lost else new


def _starts_an_npc(piece: str) -> bool:
    header = _HEADER.fullmatch(piece.partition("\n")[0])
    return bool(header and text.match_key(header[2]) == "npcs")


def _pieces(body: str) -> list[str]:
    """The top of the file, each table, and the comments between them. An NPC keeps its subtables."""
    pieces: list[list[str]] = [[]]
    for line in body.splitlines(keepends=True):
        header = _HEADER.fullmatch(line.rstrip("\n"))
        in_a_string = any("".join(pieces[-1]).count(quotes) % 2 for quotes in ('"""', "'''"))
        if header and not in_a_string and not (header[3] and text.match_key(header[2]) == "npcs"):
            between: list[str] = []
            while pieces[-1] and pieces[-1][-1].strip()[:1] in ("", "#"):
                between.insert(0, pieces[-1].pop())
            pieces += [between, []]
        pieces[-1].append(line)
    return list(map("".join, pieces))
