"""An action's answer as a side knows it. A message that is not listed here is never shown to a seat."""

from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from arbitro.core import Answer, ArbitroError, Illegal, Step, Text
from arbitro.engine.seats import Seat, Witnessed
from arbitro.games.exo.actions.catalogue import FORMS
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.seats.knowledge import Knowledge, knowledge
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.tables import SECTIONS
from arbitro.games.exo.state.words import deed_name, in_book_order
from arbitro.inputs import read

Data = dict[str, Any]


def _ids(words: str) -> frozenset[str]:
    return frozenset(f"exo.{each}" for each in words.split())


_PUBLIC = _ids("""
    ended ship_out turn.begins gm.position harm.breaks_up harm.only_lifeboats shot.hit shot.miss board.docked
    position.paired position.levels position.doubled position.unchanged position.stays position.situation
    position.distance position.contact_lost news.between news.levels news.no_level news.position news.jumps
    ram.crash ram.missed stop.stopped stop.slips stop.nothing stop.over
    way.nearer way.reached way.clear way.entered way.failed
""")
_OF_THE_SIDE = _ids("scan.learns scan.nothing news.learns")
_OF_ITS_CREW = _ids("""
    auto.does turn.declares turn.declares_anew turn.stance turn.passes turn.delays turn.undeclared shot.aims shot.fires
    scan.penalty help.given help.gathers help.advised move.post move.stuck harm.wounded gm.healed
    news.miss news.fails news.grade contest.won no.stance_only no.last_turn
""")
_OF_SEVERAL = _ids("turn.declares_nothing harm.in_danger seal.exposed")
_OF_THOSE_MET = _ids("""
    board.on_hull board.inside board.breach move.goes move.steps move.lifeboat seal.door
    gm.fights gm.heals gm.psi no.down news.down news.wounded
""")
_OF_A_WHOLE_SHIP = _ids("""
    harm.point no.crippled news.hit ram.recoil repair.gives_out seal.open seal.sealed seal.vented
    power.held power.normal power.overload power.unattended
""")
# These do not name their ship: it is the one that was last said to be struck.
_OF_THE_SHIP_STRUCK = _ids("""
    hit.damage hit.armour hit.armour_power hit.armour_stopped hit.no_spill hit.internal hit.picked hit.location
    hit.overflow harm.weapon harm.post harm.nobody harm.struck harm.blast news.inside power.breaks
""")
_STRIKING = _ids("shot.fires ram.recoil harm.point news.hit power.overload")
# These name nobody: they are of whoever takes the action.
_OF_THE_ACTOR = _ids("""
    nothing_changes gm.note hit.powered board.cutting turn.combined turn.extended power.set power.no_air
    repair.progress repair.patched repair.mended
""")
_OF_A_CHECK = _ids("check.modifier check.limit check.plain check.cancel_out check.rolled")
_BY_MANOEUVRE = _ids("why.nimbler why.torpedo")
# The stand-ins that a message may rest on. Those that the ruling really used would tell of hidden steps.
_RESTS_ON = {
    "exo.check.modifier": "EX-1",
    "exo.turn.combined": "EX-1",
    "exo-seats.unknown_limit": "EX-1",
    "exo.shot.fires": "EX-6",
    "exo.help.given": "EX-20",
    "exo.help.advised": "EX-20",
    "exo.hit.powered": "EX-26",
    "exo.hit.armour_power": "EX-26",
    "exo.hit.damage": "EX-30",
    "exo.hit.location": "EX-32",
    "exo.harm.struck": "EX-33",
}

_OF_THE_TURN = ("begin", "end_turn", "end")
_AT_A_SHIP = ("position", "ram", "stop", "dock", "leave", "fire", "scan")
_AT_A_PERSON = ("help", "heal", "psi", "fight", "command")
_OWN_RESULT = ("success", "grade", "help", "repaired", "known", "levels", "collision", "slips_away")


class Listener:
    """Goes through an answer's messages in order. `ships` says which ship each character was on."""

    def __init__(self, known: Iterable[Knowledge], deed: str, actor: str | None, ships: Mapping[str, str]) -> None:
        self.known, *later = known = list(known)
        self.crew = {name for each in known for name in each.crew}
        self.met = {person.name for each in known for person in each.state.crew}
        self.whole = self.known.whole.union(*(each.whole for each in later))
        self.deed, self.own, self.ships = deed, actor in self.crew, ships
        self.struck: str | None = None
        self.rivals = [ship.name for ship in self.known.state.ships]
        self.own_shot = self.torpedo = self.own_roll = False

    def steps(self, steps: Iterable[Step]) -> list[Step]:
        return [Step(rule, heard) for rule, text in steps for heard in self.hear(text)]

    def assumed(self, steps: Iterable[Step]) -> list[str]:
        resting = {_RESTS_ON.get(text.id) for _, text in steps}
        resting |= {rule for rule, text in steps if text.id == "exo.check.modifier"}
        entries = self.known.state.tables.entries()
        stand_ins = {SECTIONS[each["table"]].rule for each in entries if each["source"] == "stand_in"}
        return in_book_order(stand_ins & resting)

    def hear(self, text: Text) -> Iterator[Text]:
        id, values = text.id, text.values
        self._follow(id, values)
        if id in _OF_A_CHECK or id == "chance.told":
            yield from self._check(text)
        elif self._is_known(id, values):
            yield text
        elif id == "exo.shot.fires":
            yield Text("exo-seats.fires", ship=self.ships.get(values["who"], "?"), target=values["ship"])
        elif id == "exo.news.miss":
            yield Text("exo-seats.missed", ship=self.ships.get(values["who"], "?"), target=values["ship"])
        elif id == "exo.news.hit":
            yield Text("exo-seats.hit", ship=values["ship"])
        elif id in _OF_SEVERAL and (who := [name for name in values["who"] if name in self.crew]):
            yield Text(id, who=who, count=len(who))

    def _follow(self, id: str, values: Mapping[str, Any]) -> None:
        # The automatic crews declare and act within somebody else's action.
        if id in ("exo.turn.declares", "exo.auto.does"):
            self.own, self.deed = values["who"] in self.crew, values.get("deed", self.deed)
        if id in _STRIKING:
            self.struck, self.own_shot = values["ship"], False
        if id == "exo.ram.crash":
            self.struck, self.own_shot = values["loser"], False
        if id == "exo.shot.fires":
            self.own_shot, self.torpedo = values["who"] in self.crew, values["kind"].id == "exo.value.torpedo"
        if id == "exo.position.paired":
            self.rivals = [values["ship"], values["rival"]]

    def _is_known(self, id: str, values: Mapping[str, Any]) -> bool:
        if id == "exo.contest.won" and values["who"] in self.rivals and self.deed in ("position", "ram", "stop"):
            return True
        if id in ("exo.passage.open", "exo.passage.lost"):
            return values["a"] in self.whole or values["b"] in self.whole
        if id in _OF_THOSE_MET:
            return all(values[field] in self.met for field in ("who", "target", "patient") if field in values)
        return (
            id in _PUBLIC
            or (id in _OF_THE_SIDE and values["side"] == self.known.seat.name)
            or (id in _OF_ITS_CREW and values["who"] in self.crew)
            or (id in _OF_A_WHOLE_SHIP and values["ship"] in self.whole)
            or (id in _OF_THE_SHIP_STRUCK and self.struck in self.whole)
            or (id in _OF_THE_ACTOR and self.own)
            or (id == "exo.hit.damage" and self.own_shot)
            or (id == "exo.check.triple" and self.own_roll)
        )

    def _check(self, text: Text) -> Iterator[Text]:
        values = text.values
        who = (values["about"].values if text.id == "chance.told" else values).get("who")
        self.own_roll = isinstance(who, Text) and who.values.get("who") in self.crew
        if not (self.own_roll and isinstance(who, Text)):
            return
        if not self.is_blind(who):
            yield text
        elif text.id == "chance.told":
            yield Text("exo.news.grade", who=who, grade=values["outcome"])
        elif text.id == "exo.check.rolled":
            yield Text("exo-seats.rolled", who=who, faces=values["faces"], total=values["total"], grade=values["grade"])
        elif text.id != "exo.check.modifier":
            yield Text("exo-seats.unknown_limit", who=who, skill=values["skill"])
        elif values["modifier"].values["why"].id not in _BY_MANOEUVRE:
            yield text

    def is_blind(self, check: Text) -> bool:
        """Whether what a check needs rests on a manoeuvrability that the side has not learnt (EX-11, EX-28)."""
        skill = check.values["skill"].id
        if skill == "exo.skill.weapons_operator":
            return self.torpedo and not self.known.knows_manoeuvre(str(self.struck))
        opposed = skill == "exo.skill.pilot" and self.deed not in ("ram", "stop", "dock", "leave", "check")
        return opposed and not all(map(self.known.knows_manoeuvre, self.rivals))

    def needs(self, needs: Mapping[str, Any]) -> Data | None:
        """What the action waits for, if the seat is to give it."""
        asked = {field: needs[field] for field in ("by", "rule", "text")}
        if "choice" in needs:
            # The advice rests on the rival's sheet, and so does the order of the options.
            options = [{"value": each["value"], "text": each["text"]} for each in needs["options"]]
            options.sort(key=lambda each: str(each["value"]))
            return asked | {"choice": needs["choice"], "options": options} if self._flies(needs["by"]) else None
        if needs["roll"] not in ("check", "against") or needs["by"] not in self.known.acts_for:
            return None
        asked |= {field: needs[field] for field in ("roll", "count", "handful", "sides", "need")}
        who = needs["text"].values["about"].values["who"]
        if not self.is_blind(who):
            return asked | {field: needs[field] for field in ("outcomes",) if field in needs}
        about = Text("exo-seats.faces", who=who)
        return asked | {"text": Text("chance.roll", count=needs["handful"], sides=needs["sides"], about=about)}

    def _flies(self, name: str) -> bool:
        draft = self.known.draft()
        if draft.ships[name].side != self.known.seat.name:
            return False
        pilot = draft.at_post(draft.ships[name], "pilot")
        return pilot is None or pilot.name in self.known.acts_for


def witness(before: Encounter, after: Encounter, seat: Seat, action: Data, answer: Answer) -> Witnessed | None:
    known, deed, actor = (knowledge(before, seat), knowledge(after, seat)), action["do"], _actor(before, action)
    ships = {person.name: person.ship for person in before.crew}
    listener = Listener(known, deed, actor, ships)
    own, steps = listener.own, listener.steps(answer.steps)
    needs = listener.needs(answer.needs) if answer.needs else None
    if not (own or needs or (steps and not answer.needs)):
        return None
    told: Data = {"do": "unseen"}
    summary = Text("exo-seats.did.gm" if deed == "correct" else "exo-seats.did.others")
    if own:
        told, summary = {"do": deed, "who": actor}, _own_summary(deed, str(actor), listener.crew, answer)
    elif deed in _OF_THE_TURN:
        told, summary = {"do": deed}, answer.extra.get("summary") or deed_name(deed)
    elif deed in _AT_A_SHIP and actor:
        told, summary = {"do": deed}, Text("exo.did.deed", who=ships[actor], what=deed_name(deed))
    seen = Answer(steps, needs=needs, assumed=listener.assumed(steps), extra={"summary": summary})
    if answer.result is not None:
        state = known[1].state
        seen.result = {field: answer.result[field] for field in _OWN_RESULT if own and field in answer.result}
        seen.result |= {"turn": state.turn, "phase": state.phase, "next": known[1].next}
        seen.result |= {"ending": state.ending} if state.ending else {}
        if headlines := _headlines(Listener(known, deed, None, ships), answer, steps):
            seen.extra["headlines"] = headlines
    # Once an automatic crew has taken over, dropping the action would drop what that crew did too.
    return Witnessed(told, seen, listener.own and actor in known[0].acts_for)


def _headlines(listener: Listener, answer: Answer, steps: Iterable[Step]) -> list[Text]:
    """Headlines do not say where an automatic crew took over, so one that names nobody must also be a step heard."""
    own = [text for _, text in steps if text.id in _OF_THE_ACTOR]
    heard: list[Text] = []
    for text in answer.extra.get("headlines", ()):
        heard += [own.pop(own.index(text))] if text in own else listener.hear(text)
    return heard


def _actor(state: Encounter, action: Data) -> str | None:
    """The character whose action it is, if it is one character's."""
    if (deed := action["do"]) in FORMS and deed != "correct" and "who" in FORMS[deed].model_fields:
        with suppress(ArbitroError, Illegal):
            return order.actor(Draft(state), vars(read(FORMS[deed], action))["who"]).name
    return None


def _own_summary(deed: str, actor: str, crew: Container[str], answer: Answer) -> Text:
    summary: Text | None = answer.extra.get("summary")
    if summary and deed in ("pass", "repeat"):
        return Text(summary.id, **summary.values | {"who": [n for n in summary.values["who"] if n in crew]})
    if summary and deed not in _AT_A_PERSON:
        return summary
    return Text("exo.did.deed", who=actor, what=deed_name(deed))
