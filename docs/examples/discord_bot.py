"""A Discord bot that keeps a campaign in each channel. Run it with its token in DISCORD_TOKEN."""

import asyncio
import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from functools import partial
from typing import Any, Literal, Self

import discord
from discord import Interaction, app_commands

import fortune_engine as fe
from fortune_engine import odds

DATABASE = os.environ.get("FORTUNE_DATABASE", "discord_bot.db")
MOST = 25  # Discord shows so many buttons on a message, and so many suggestions.
LOOK = {"look": "Look and choose"}
Attribute = Literal["tough", "quick", "smart"]
Labels = dict[str, str]  # What to show for each id.


def sql(query: str, *values: object) -> Any:
    with closing(sqlite3.connect(DATABASE)) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS campaigns (channel PRIMARY KEY, gm, players, game, opening)")
        return db.execute(query, values).fetchone()


class Table:
    """A channel's campaign, as one user finds it. Each command returns what that user alone may read."""

    def __init__(self, interaction: Interaction) -> None:
        self.channel, self.user = interaction.channel_id, str(interaction.user.id)
        row = sql("SELECT gm, players, game, opening FROM campaigns WHERE channel = ?", self.channel)
        self.gm: str | None = row[0] if row else None
        self.players: dict[str, str] = json.loads(row[1]) if row else {}
        self.game = fe.loads(row[2], expect=fe.Game) if row else fe.new_game(fe.load_rules())
        self.opening = fe.loads(row[3], expect=fe.Move) if row else fe.StartEncounter()
        self.seat: fe.Seat = fe.GM if self.user == self.gm else self.players.get(self.user, fe.AUDIENCE)
        self.news: list[object] = []  # For the whole channel.
        self.buttons: Labels = {}  # For this user.

    def save(self) -> None:
        saved = json.dumps(self.players), fe.dumps(self.game), fe.dumps(self.opening)
        sql("REPLACE INTO campaigns VALUES (?, ?, ?, ?, ?)", self.channel, self.gm, *saved)

    def for_the_gm(self) -> None:
        if self.gm and self.seat is not fe.GM:
            raise fe.SeatError("Only this channel's GM can do that.")

    def is_up(self) -> bool:
        game = self.game
        return self.seat == (game.pending.who if game.pending else game.turn and game[game.turn].controller)

    def ranked(self) -> tuple[odds.Ranked, ...]:
        """The user's best moves, if the game waits for them. The GM may stand in for anyone."""
        waits = self.is_up() or (self.seat is fe.GM and (self.game.pending or self.game.turn))
        return odds.rank(self.game, self.seat, blind=True) if waits else ()

    def listed(self) -> Iterable[fe.Move]:
        if self.seat is fe.GM:
            yield from (fe.Reveal(each.id) for each in self.game if each.hidden)
        for move in fe.legal_moves(self.game, self.seat):
            yield self.opening if isinstance(move, fe.StartEncounter) else move

    def labels(self, moves: Iterable[fe.Move]) -> Labels:
        return {fe.button_id(self.game, move): fe.label(self.game, move) for move in moves}

    def names(self) -> Labels:
        return {each.id: self.game.name_of(each.id) for each in fe.view(self.game, self.seat)}

    def free_pcs(self) -> Labels:
        free = (each.id for each in self.game if not each.npc and each.id not in self.players.values())
        return {who: self.game.name_of(who) for who in free}

    def prompt(self) -> list[object]:
        self.buttons = self.labels(each.move for each in self.ranked()[:MOST])
        view = fe.view(self.game, self.seat)
        return [view.pending] if view.pending else [f"{view.name_of(view.turn)} is up."] if view.turn else []

    def look(self) -> list[object]:
        sheets = (fe.sheet(self.game, who, seat=self.seat) for who in self.names())
        return [*(f"{fe.text.printable(each.name)}: {each.summary}" for each in sheets), *self.prompt()]

    def join(self, name: str) -> list[object]:
        who = fe.view(self.game, fe.AUDIENCE)[name].id
        if self.seat is fe.GM or who not in self.free_pcs():
            raise fe.SeatError("Only a player can join, and only as a PC whom nobody plays.")
        self.seat = self.players[self.user] = who
        self.save()
        self.news.append(f"{self.game.name_of(who)} has a player.")
        return [fe.sheet(self.game, who, seat=who)]

    def choose(self, chosen: str) -> list[object]:
        """Play the move that has this id, or this label. An id from another revision fits none."""
        for move in (*(each.move for each in self.ranked()), *self.listed()):
            if chosen.casefold() in (fe.button_id(self.game, move), fe.label(self.game, move).casefold()):
                return self.go_on(*fe.play(self.game, move, by=self.seat, policy=fe.Ask()))
        raise fe.StaleMoveError("That is not one of your choices now. See /look, or the list under /do.")

    def go_on(self, game: fe.Game, told: tuple[fe.Event, ...]) -> list[object]:
        """Let the NPCs play until a person has a real choice. Then save, and tell the channel."""
        game, events = odds.autoplay(game, [fe.GM], policy=fe.Ask())
        told += events
        if game.in_encounter and not game.pending and len(game.standing_sides) < 2:
            game, events = fe.play(game, fe.EndEncounter(), policy=fe.Ask())
            return self.go_on(game, told + events)
        self.game = game
        self.save()
        self.news += [*fe.view_events(game, told, fe.AUDIENCE), fe.view(game, fe.AUDIENCE).pending or ""]
        return self.prompt() if self.is_up() else []

    def group(self, attribute: str, situation: str) -> list[object]:
        self.for_the_gm()
        tags = [tag for tag in situation.split(",") if tag.strip()]
        parts = [fe.Check(pc.id, attribute, situation=tags) for pc in self.game if pc.standing and not pc.npc]
        return self.go_on(*fe.play(self.game, fe.Together(parts), by=self.seat, policy=fe.Ask()))

    def scene(self, text: bytes, name: str, new: bool) -> list[object]:
        self.for_the_gm()
        scene = fe.read_scene(text, name=name)  # Unlike `load_scene`, it opens no file that the text names.
        self.opening = scene.opening
        if self.gm and not new:
            self.go_on(*fe.next_scene(self.game, scene, policy=fe.Ask()))
        else:
            self.gm, self.seat, self.players = self.user, fe.GM, {}
            self.news += [scene.title, "A campaign begins. Take a character with /join."]
            # `rewind` keeps the revision counting, so the last campaign's buttons stay stale.
            self.go_on(fe.rewind(self.game, scene.new_game()), ())
        return [*self.look(), "When the fight starts, choose Start encounter under /do."]


class Button(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=r"look|\d+:[0-9a-f]+"):
    """All that it knows is in its id, so it still works after a restart."""

    @classmethod
    async def from_custom_id(cls, interaction: Interaction, item: Any, match: Any, /) -> Self:
        return cls(item)

    async def callback(self, interaction: Interaction) -> None:
        if self.custom_id in LOOK:
            return await serve(interaction, Table.look)
        await interaction.response.edit_message(view=None)
        return await serve(interaction, lambda table: table.choose(self.custom_id))


client = discord.Client(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
tree = app_commands.CommandTree(client, allowed_contexts=app_commands.AppCommandContext(guild=True))
locks: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)


@client.event
async def setup_hook() -> None:
    client.add_dynamic_items(Button)
    await tree.sync()


def cut(label: str, most: int) -> str:
    return label if len(label) <= most else f"{label[: most - 26]}…{label[-25:]}"


async def post(send: Callable[..., Awaitable[object]], lines: Iterable[object], buttons: Labels) -> None:
    view, texts = discord.ui.View(), fe.messages(lines)
    for id, label in buttons.items():
        view.add_item(Button(discord.ui.Button(custom_id=id, label=cut(label, 80))))
    view.stop()  # `Button` takes every press, so the client need not keep this view.
    for number, text in enumerate(texts, 1):
        await (send(text, view=view) if buttons and number == len(texts) else send(text))


async def serve(interaction: Interaction, command: Callable[[Table], list[object]]) -> None:
    """Answer Discord at once, as it waits only 3 s. Then take the channel's commands one at a time."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True)
    whisper = partial(interaction.followup.send, ephemeral=True)
    async with locks[interaction.channel_id]:
        try:
            table = await asyncio.to_thread(Table, interaction)
            if not table.gm and interaction.command is not scene:
                raise fe.SeatError("There is no campaign here yet. Upload a first /scene, and be its GM.")
            reply = await asyncio.to_thread(command, table)
            await post(client.get_partial_messageable(table.channel or 0).send, table.news, LOOK)
            await post(whisper, reply or (["Done."] if interaction.command else []), table.buttons)
        except (fe.FortuneError, discord.HTTPException) as error:
            await post(whisper, [error], {})


def suggest(options: Callable[[Table], Labels]) -> Any:
    """An autocomplete that keeps the options with every word typed so far, so "odo" finds Brother Odo."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = await asyncio.to_thread(lambda: options(Table(interaction)))
        words = [fe.text.match_key(word) for word in typed.split()]
        fits = (id for id, name in found.items() if all(word in fe.text.match_key(name) for word in words))
        return [app_commands.Choice(name=cut(found[id], 100), value=id[:100]) for id in fits][:MOST]

    return complete


@tree.command(description="Go on to the scene in a file. Whoever uploads the first is the GM.")
@app_commands.describe(afresh="Drop this channel's campaign, and begin another.")
async def scene(interaction: Interaction, file: discord.Attachment, afresh: bool = False) -> None:
    if file.size > 1_000_000:
        await interaction.response.send_message("A scene must be under 1 MB.", ephemeral=True)
    else:
        await interaction.response.defer(ephemeral=True)
        await serve(interaction, partial(Table.scene, text=await file.read(), name=file.filename, new=afresh))


@tree.command(description="Take a character to play.")
@app_commands.autocomplete(who=suggest(Table.free_pcs))
async def join(interaction: Interaction, who: str) -> None:
    await serve(interaction, lambda table: table.join(who))


@tree.command(description="See how everyone is, and get your buttons.")
async def look(interaction: Interaction) -> None:
    await serve(interaction, Table.look)


@tree.command(description="Make any move: attack, heal, check or, for the GM, start a fight or grant a rest.")
@app_commands.autocomplete(move=suggest(lambda table: table.labels(table.listed())))
async def do(interaction: Interaction, move: str) -> None:
    await serve(interaction, lambda table: table.choose(move))


@tree.command(description="Your best moves, and their odds.")
async def advice(interaction: Interaction) -> None:
    await serve(interaction, lambda table: [*table.ranked()[:5]] or ["The game is not waiting for you."])


@tree.command(description="Read someone's sheet.")
@app_commands.autocomplete(who=suggest(Table.names))
async def sheet(interaction: Interaction, who: str) -> None:
    await serve(interaction, lambda table: [fe.sheet(table.game, who, seat=table.seat)])


@tree.command(description="The GM calls for a group check, perhaps in a situation such as sneaking.")
async def group(interaction: Interaction, attribute: Attribute, situation: str = "") -> None:
    await serve(interaction, lambda table: table.group(attribute, situation))


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
