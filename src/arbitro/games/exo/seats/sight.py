"""An encounter as a side's players see it. All of it is worked out from what they know, never from the real state."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from arbitro.chance.odds.forecasts import yes_or_no
from arbitro.chance.rulings import rule_on
from arbitro.core import Answer, Lang, Step, Text
from arbitro.engine import Sheet, columns
from arbitro.engine.seats import Forbidden, Sight
from arbitro.games.exo.actions.catalogue import perform
from arbitro.games.exo.actions.forms import Declaration, Deed
from arbitro.games.exo.actions.turn import make_plan
from arbitro.games.exo.advice import policy
from arbitro.games.exo.advice.options import option, options
from arbitro.games.exo.rules import order
from arbitro.games.exo.seats.knowledge import FACE_TO_FACE, INSIDE, OUTSIDE, SCENE, Knowledge
from arbitro.games.exo.seats.orders import ALLOWED, own_action, own_character
from arbitro.games.exo.seats.witness import Listener
from arbitro.games.exo.state.words import named
from arbitro.games.exo.views import picture, sheets, status
from arbitro.inputs import Name, Question, read

Data = dict[str, Any]

_OPPOSED = ("position", "ram", "stop", "scan")


class _OptionsQuestion(Question):
    who: Name | None = None
    declaring: Declaration | None = None


@dataclass(frozen=True)
class SideSight(Sight):
    known: Knowledge

    def data(self) -> Data:
        known, state = self.known, self.known.state
        return state.model_dump(mode="json", include={*SCENE, "phase", "pairs", "last_plans", "aids"}) | {
            "ships": [
                ship.model_dump(mode="json", include=INSIDE if ship.name in known.whole else OUTSIDE)
                for ship in state.ships
            ],
            "crew": [
                each.model_dump(mode="json", include=None if each.name in known.crew else FACE_TO_FACE)
                for each in state.crew
            ],
            "plans": [plan.model_dump(mode="json") for plan in state.plans if plan.who in known.crew],
        }

    def view(self) -> Data:
        known, state = self.known, self.known.state
        view, up = status.view(known.draft()), known.next in known.acts_for
        usual = view["usual"] if up and state.phase == "declare" else None
        # On a wreck, the lifeboats are the one tap.
        repeats = up and (usual or {}).get("actions") != ("lifeboat",)
        return {
            **{field: view[field] for field in ("heading", "order", "deeds", "pairs")},
            "next": known.next,
            "acts_for": known.acts_for,
            "allowed": ALLOWED,
            "options": self._options(view["options"]) if up or state.phase == "approach" else [],
            "usual": self._by_sight(usual or {}),
            "last_turn": view["last_turn"] if repeats else None,
            "ships": [
                (seen if ship.name in known.whole else {"notes": seen["notes"], "unknown": True})
                | ({"items": known.learnt[ship.name]} if ship.name in known.learnt else {})
                for ship, seen in zip(state.ships, view["ships"], strict=True)
            ],
            "crew": [
                seen if each.name in known.crew else {field: seen[field] for field in ("standing", "place", "notes")}
                for each, seen in zip(state.crew, view["crew"], strict=True)
            ],
        }

    def _by_sight(self, usual: Data) -> Data:
        """An unknown ship seems to have no pilot, so docking is suggested only with one that is seen to be stopped."""
        if usual.get("actions") != ("dock",):
            return usual
        draft = self.known.draft()
        prey = policy.alongside(draft, draft.ships[draft.crew[usual["who"]].ship])
        return usual if prey and prey.stopped_until >= draft.turn else usual | {"actions": ("stop",)}

    def now(self) -> Data:
        known, state = self.known, self.known.state
        found = self.view()["options"]
        can = {
            deed: [*dict.fromkeys(each["action"]["who"] for each in found if each["deed"] == deed and each["now"])]
            for deed in ALLOWED
        }
        if known.next in known.acts_for:
            steps = {"declare": ("declare", "repeat", "pass"), "act": ("pass", "delay"), "extended": ("pass",)}
            can |= {step: [known.next] for step in steps[state.phase]}
        can = {deed: who for deed, who in can.items() if who}
        return {"phase": state.phase, "who": known.next, "can": can, "over": state.ending is not None}

    def sheets(self) -> Sequence[Sheet]:
        known, draft = self.known, self.known.draft()
        strangers = [draft.crew.pop(name) for name in list(draft.crew) if name not in known.crew]
        draft.plans = {name: plan for name, plan in draft.plans.items() if name in draft.crew}
        found = sheets.sheets(draft, unknown=draft.ships.keys() - known.whole)
        learnt = [[ship, item] for ship, items in known.learnt.items() for item in items or [named("nothing")]]
        found.append(Sheet(Text("exo-seats.sheet.learnt"), columns("exo.field", "ship", "known"), learnt))
        if met := [[each.name, each.side, each.ship, each.at.text] for each in strangers]:
            found.append(Sheet(Text("exo-seats.sheet.met"), columns("exo.field", "who", "side", "ship", "at"), met))
        return found

    def picture(self, lang: Lang) -> str:
        return picture.draw(self.known.draft(), lang)

    def odds(self, action: Data) -> Answer:
        known, draft = self.known, self.known.draft()
        taken = own_action(known, action)
        who = vars(taken)["who"]
        tried = rule_on(lambda table: perform(draft.fork(table), taken), taken)[1]
        listener = Listener([known], taken.do, who, {})
        steps = listener.steps(tried.steps)
        answer = Answer(steps, assumed=listener.assumed(steps))
        if not (tried.needs and isinstance(taken, Deed)):
            answer.result = {}
            return answer
        data = taken.model_dump(mode="json", exclude_defaults=True)
        found = self._options(filter(None, [option(draft, draft.crew[who], data, taken)]))
        if found and "chance" in found[0]:
            answer.odds = {"success": yes_or_no(found[0]["chance"])}
        else:
            answer.steps = [*steps, Step("EX-24", Text("exo-seats.no_odds"))]
        return answer

    def ask(self, question: Data) -> Answer:
        if question.get("ask") != "exo.options":
            raise Forbidden("ask", Text("exo-seats.gm_asks"))
        asked, draft = read(_OptionsQuestion, question), self.known.draft()
        person = order.actor(draft, own_character(self.known, asked.who))
        if asked.declaring:
            make_plan(draft, person, asked.declaring)
        found = self._options(options(draft, person))
        steps = [Step("EX-8", Text("exo.option.count", who=person.name, count=len(found)))]
        return Answer(steps, {"who": person.name}, extra={"options": found})

    def _options(self, found: Iterable[Data]) -> list[Data]:
        """The seat's own options, without the figures that rest on a blank."""
        kept = []
        for each in found:
            deed, action = each["deed"], each["action"]
            allowed = deed in ALLOWED and action.keys() <= {"do", "who", *ALLOWED[deed]}
            if not (allowed and action["who"] in self.known.acts_for):
                continue
            fields = ["deed", "action", "text", "extended", "assumed", "untrained", "now"]
            if not self._is_blind(action):
                fields += ["check"] if deed in _OPPOSED else ["check", "chance"]
            kept.append({field: each[field] for field in fields if field in each})
        return kept

    def _is_blind(self, action: Data) -> bool:
        draft = self.known.draft()
        ship = draft.ships[draft.crew[action["who"]].ship]
        torpedoes = {weapon.name for weapon in ship.weapons if weapon.kind == "torpedo"}
        weapons = action.get("weapons", ())
        # A weapon that is named in part, or not at all, may be a torpedo.
        others = {weapon.name for weapon in ship.weapons} - torpedoes
        fires_one = action["do"] == "fire" and torpedoes and not (weapons and others.issuperset(weapons))
        if not (action["do"] == "position" or fires_one):
            return False
        targets = [draft.enemy(ship, action["target"])] if "target" in action else draft.contacts(ship)
        return not all(self.known.knows_manoeuvre(each.name) for each in targets)
