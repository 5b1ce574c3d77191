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


def sql(query: str, *values: object) -> list[Any]:
    with closing(sqlite3.connect(DATABASE)) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS campaigns (channel PRIMARY KEY, gm, players, game)")
        db.execute("CREATE TABLE IF NOT EXISTS log (channel, entry, told, UNIQUE (channel, entry))")
        return db.execute(query, values).fetchall()


class Table:
    """A channel's campaign, as one user finds it. Each command returns what that user alone may read."""

    def __init__(self, interaction: Interaction) -> None:
        self.channel, self.user = interaction.channel_id, str(interaction.user.id)
        rows = sql("SELECT gm, players, game FROM campaigns WHERE channel = ?", self.channel)
        self.gm, players, save = (rows or [("", "{}", None)])[0]
        self.players: dict[str, str] = json.loads(players)
        self.game = fe.loads(save, expect=fe.Game) if save else fe.new_game(fe.load_rules())
        self.seat: fe.Seat = fe.GM if self.user == self.gm else self.players.get(self.user, fe.AUDIENCE)
        self.news: list[object] = []  # For the whole channel, beside the log.
        self.buttons: Labels = {}  # For this user.

    def save(self, game: fe.Game) -> None:
        query = "REPLACE INTO campaigns (channel, gm, players, game) VALUES (?, ?, ?, ?)"
        sql(query, self.channel, self.gm, json.dumps(self.players), fe.dumps(game))
        sql("INSERT OR IGNORE INTO log VALUES (?, ?, 0)", self.channel, fe.dumps(game.latest))
        self.game = game

    def untold(self) -> list[object]:
        """All that the channel has yet to hear, so a post that fails loses no story."""
        rows = sql("SELECT entry FROM log WHERE channel = ? AND NOT told ORDER BY rowid", self.channel)
        story = [event for (row,) in rows for event in fe.loads(row, expect=fe.LogEntry).seen_by(fe.AUDIENCE)]
        return [*self.news, *story, fe.view(self.game, fe.AUDIENCE).pending or ""] if rows else self.news

    def ranked(self) -> tuple[odds.Ranked, ...]:
        """The user's best moves, if the game waits for them. The GM may stand in for anyone."""
        waits = (self.game.pending or self.game.turn) and self.seat in (fe.GM, self.game.waiting_for)
        return odds.rank(self.game, self.seat) if waits else ()

    def labels(self, moves: Iterable[fe.Move]) -> Labels:
        return {fe.button_id(self.game, move): fe.label(self.game, move) for move in moves}

    def names(self) -> Labels:
        return {each.id: self.game.name_of(each.id) for each in fe.view(self.game, self.seat)}

    def free_pcs(self) -> Labels:
        taken = self.players.values()
        return {who: name for who, name in self.names().items() if not (self.game[who].npc or who in taken)}

    def prompt(self) -> list[object]:
        self.buttons = self.labels(each.move for each in self.ranked()[:MOST])
        view = fe.view(self.game, self.seat)
        return [view.pending] if view.pending else [f"{view.name_of(view.turn)} is up."] if view.turn else []

    def look(self) -> list[object]:
        sheets = (fe.sheet(self.game, who, seat=self.seat) for who in self.names())
        return [*(f"{fe.text.printable(each.name)}: {each.summary}" for each in sheets), *self.prompt()]

    def find(self, name: str) -> str:
        view = fe.view(self.game, self.seat)
        return next((each.id for each in view if cut(each.id, 100) == name), None) or view[name].id

    def join(self, name: str) -> list[object]:
        if self.seat is fe.GM or (who := self.find(name)) not in self.free_pcs():
            raise fe.SeatError("Only a player can join, and only as a PC whom nobody plays.")
        self.seat = self.players[self.user] = who
        self.save(self.game)
        self.news.append(f"{self.game.name_of(who)} has a player.")
        return [fe.sheet(self.game, who)]

    def choose(self, chosen: str) -> list[object]:
        """Play the move that has this id, or this label. An id from another revision fits none."""
        for move in (*(each.move for each in self.ranked()), *fe.legal_moves(self.game, self.seat)):
            if chosen.casefold() in (fe.button_id(self.game, move), fe.label(self.game, move).casefold()):
                return self.go_on(fe.play(self.game, move, by=self.seat, policy=fe.Ask())[0])
        raise fe.StaleMoveError("That is not one of your choices now. See /look, or the list under /do.")

    def go_on(self, game: fe.Game) -> list[object]:
        """Save, and let the NPCs play until a person has a real choice."""
        self.save(game)
        self.save(game := odds.autoplay(game, [fe.GM], policy=fe.Ask())[0])
        if game.in_encounter and not game.pending and len(game.standing_sides) < 2:
            return self.go_on(fe.play(game, fe.EndEncounter(), policy=fe.Ask())[0])
        return self.prompt() if game.waiting_for == self.seat else []

    def group(self, attribute: str, situation: str) -> list[object]:
        tags = [tag for tag in situation.split(",") if tag.strip()]
        parts = [fe.Check(pc.id, attribute, situation=tags) for pc in self.game if pc.standing and not pc.npc]
        return self.go_on(fe.play(self.game, fe.Together(parts), by=self.seat, policy=fe.Ask())[0])

    def scene(self, text: bytes, name: str, new: bool) -> list[object]:
        if self.gm and self.seat is not fe.GM:
            raise fe.SeatError("Only this channel's GM can do that.")
        scene = fe.read_scene(text, name=name)  # Unlike `load_scene`, it opens no file that the text names.
        if self.gm and not new:
            self.go_on(fe.next_scene(self.game, scene, policy=fe.Ask())[0])
        else:
            # `rewind` keeps the revision counting, so the last campaign's buttons stay stale.
            game = fe.rewind(self.game, scene.new_game()) if self.gm else scene.new_game()
            self.gm, self.seat, self.players = self.user, fe.GM, {}
            self.news += [scene.title, "A campaign begins. Take a character with /join."]
            self.save(game)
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
servers = app_commands.AppCommandContext(guild=True), app_commands.AppInstallationType(guild=True)
tree = app_commands.CommandTree(client, allowed_contexts=servers[0], allowed_installs=servers[1])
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
    whisper, channel = partial(interaction.followup.send, ephemeral=True), interaction.channel_id or 0
    async with locks[channel]:
        try:
            table = await asyncio.to_thread(Table, interaction)
            if not table.gm and interaction.command is not scene:
                raise fe.SeatError("There is no campaign here yet. Upload a first /scene, and be its GM.")
            reply, news = await asyncio.to_thread(lambda: (command(table), table.untold()))
            await post(client.get_partial_messageable(channel).send, news, LOOK)
            await asyncio.to_thread(sql, "UPDATE log SET told = 1 WHERE channel = ?", channel)
            await post(whisper, reply or (["Done."] if interaction.command else []), table.buttons)
        except (fe.FortuneError, discord.HTTPException, sqlite3.Error) as error:
            await post(whisper, [error], {})


@tree.error
async def failed(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    await post(partial(interaction.followup.send, ephemeral=True), [error], {})


def suggest(options: Callable[[Table], Labels]) -> Any:
    """An autocomplete that keeps the options with every word typed so far, so "odo" finds Brother Odo."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = await asyncio.to_thread(lambda: options(Table(interaction)))
        words = [fe.text.match_key(word) for word in typed.split()]
        fits = (id for id, name in found.items() if all(word in fe.text.match_key(name) for word in words))
        return [app_commands.Choice(name=cut(found[id], 100), value=cut(id, 100)) for id in fits][:MOST]

    return complete


@tree.command(description="Go on to the scene in a file. Whoever uploads the first is the GM.")
@app_commands.describe(afresh="Drop this channel's campaign, and begin another.")
async def scene(interaction: Interaction, file: discord.Attachment, afresh: bool = False) -> None:
    await interaction.response.defer(ephemeral=True)
    if file.size > 1_000_000:
        raise app_commands.CheckFailure("A scene must be under 1 MB.")
    await serve(interaction, partial(Table.scene, text=await file.read(), name=file.filename, new=afresh))


@tree.command(description="Take a character to play.")
@app_commands.autocomplete(who=suggest(Table.free_pcs))
async def join(interaction: Interaction, who: str) -> None:
    await serve(interaction, lambda table: table.join(who))


@tree.command(description="See how everyone is, and get your buttons.")
async def look(interaction: Interaction) -> None:
    await serve(interaction, Table.look)


@tree.command(description="Make any move: attack, heal, check or, for the GM, start a fight or grant a rest.")
@app_commands.autocomplete(move=suggest(lambda table: table.labels(fe.legal_moves(table.game, table.seat))))
async def do(interaction: Interaction, move: str) -> None:
    await serve(interaction, lambda table: table.choose(move))


@tree.command(description="Your best moves, and their odds.")
async def advice(interaction: Interaction) -> None:
    await serve(interaction, lambda table: [*table.ranked()[:5]] or ["The game is not waiting for you."])


@tree.command(description="Read someone's sheet.")
@app_commands.autocomplete(who=suggest(Table.names))
async def sheet(interaction: Interaction, who: str) -> None:
    await serve(interaction, lambda table: [fe.sheet(table.game, table.find(who), seat=table.seat)])


@tree.command(description="The GM calls for a group check, perhaps in a situation such as sneaking.")
async def group(interaction: Interaction, attribute: Attribute, situation: str = "") -> None:
    await serve(interaction, lambda table: table.group(attribute, situation))


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
