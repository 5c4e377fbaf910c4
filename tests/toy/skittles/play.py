"""Skittles as a saved game."""

from typing import Annotated, ClassVar

from pydantic import Field

from arbitro.chance import Table, played
from arbitro.core import Lang, Text, refuse
from arbitro.engine import Action, Does, Phase, Play, Sheet, Turn, columns
from arbitro.games.skittles.rulebook import GAME
from arbitro.games.skittles.rules import Balls, Player, bowling
from arbitro.inputs import Form, Name, pick, read, whole


class Setup(Form):
    players: Annotated[tuple[Player, ...], Field(min_length=1, max_length=4)]


class Match(Setup):
    up: Annotated[int, whole(0, 3)] = 0

    @property
    def bowler(self) -> Player:
        return self.players[self.up]


class Bowl(Action):
    rolls: ClassVar = {"ball": 6}

    player: Name
    balls: Balls = 1


def bowl(table: Table, match: Match, action: Bowl) -> Match:
    player = pick(action.player, {each.name: each for each in match.players}, "player")
    if player != match.bowler:
        refuse("SK-2", Text("skittles.out_of_turn", name=match.bowler.name))
    down = played(table, bowling(action.balls, steady=player.steady))
    after = player.model_copy(update={"pins": max(0, player.pins - down)})
    players = tuple(after if each == player else each for each in match.players)
    return hand_over(table, match.model_copy(update={"players": players}), action)


def hand_over(table: Table, match: Match, _: Action) -> Match:
    match = match.model_copy(update={"up": (match.up + 1) % len(match.players)})
    table.say("SK-2", Text("skittles.next", name=match.bowler.name))
    return match


def sheets(match: Match) -> list[Sheet]:
    rows = [(player.name, player.pins) for player in match.players]
    return [Sheet(Text("skittles.field.players"), columns("skittles.field", "name", "pins"), rows)]


def picture(match: Match, _: Lang) -> str:
    pins = [(x, y) for y, player in enumerate(match.players) for x in range(player.pins)]
    circles = "".join(f'<circle cx="{x}" cy="{y}" r="0.4" fill="peru"/>' for x, y in pins)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 10 {len(match.players) + 1}">{circles}</svg>'


PLAY = Play(
    state=Match,
    setup=Setup,
    rules=GAME.rules,
    turn=Turn(
        phases=(Phase("bowling"),),
        who_acts=lambda match: match.bowler.name,
        is_over=lambda match: not all(player.pins for player in match.players),
    ),
    does={"bowl": Does(Bowl, bowl, by=lambda match: [match.bowler.name]), "pass": Does(Action, hand_over)},
    start=lambda setup, _: Match(players=read(Setup, dict(setup)).players),
    titles="skittles.action",
    sheets=sheets,
    picture=picture,
    ideas=lambda match, _: [{"do": "bowl", "player": match.bowler.name}],
)
