"""A model as a text may speak of it, and what a clause comes to for that model: as its own, or from a friend."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache

from arbitro.armies.tree import Gear
from arbitro.games.killteam.armies.reading.clauses import Clause
from arbitro.games.killteam.armies.reading.profiles import ORDERS, Named, read_profile
from arbitro.games.killteam.armies.reading.sentences import plain

# An enemy's change, as the model that it attacks or is attacked by feels it.
_MIRRORED = {
    "toughness": "enemy_toughness",
    "attacks": "enemy_attacks",
    "hit_modifier": "to_be_hit",
    "wound_modifier": "to_be_wounded",
    "hits_rerolled": "hits_rerolled",
}
# Clauses that change another ability.
AMENDING = ("limits", "more_options", "a_round_ahead")
# Scopes that only say which models are meant.
_WHICH = (
    "friends",
    "allied",
    "opposed",
    "others",
    "anyone",
    "ordered",
    "giver",
    "present",
    "unshaken",
    "lacking",
    "chosen_friend",
    "chosen_enemy",
    "listed",
)


@lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    """In the singular."""
    words = plain(re.sub(r"[@_]", " ", name)).replace("-", " ").split()
    return frozenset(re.sub(r"men$", "man", word.removesuffix("s")) for word in words)


def same_title(one: str, other: str) -> bool:
    return _words(one) == _words(other)


class Holder:
    """`names` are its datasheet's, and its `keywords` include its specialism and sub-faction."""

    def __init__(self, names: Sequence[str], keywords: Collection[str], gear: Sequence[Gear], leadership: str) -> None:
        self.leadership = leadership
        self.names, self.keywords, self.gear = names, keywords, [each for each in gear if each.taken]

    @cached_property
    def abilities(self) -> list[Named]:
        """Those of its gear and rules, but not its weapons'."""
        profiles = [each for gear in self.gear for each in gear.profiles if each.kind not in ("weapon", "model")]
        found = {(each.name, each.meaning): each for each in map(read_profile, profiles)}.values()
        listed = any(each.kind == ORDERS for each in profiles)
        return [self._filled_in(each, listed) for each in found]

    def _filled_in(self, ability: Named, lists_orders: bool) -> Named:
        """It lends its own Leadership, and the file's list of orders stands in place of ours."""
        clauses = ability.meaning.clauses
        filled = tuple(
            each._replace(value=self.leadership)
            if each.kind == "borrowed_leadership"
            else each._replace(kind="written", subject="BEARER")
            if lists_orders and "listed" in each.when
            else each
            for each in clauses
        )
        return ability if filled == clauses else ability._replace(meaning=ability.meaning._replace(clauses=filled))

    @cached_property
    def _own_words(self) -> frozenset[str]:
        return frozenset().union(*map(_words, self.keywords))

    def has_keyword(self, names: str) -> bool:
        """Any of these. One may be several keywords in a row."""
        return any(_words(each) <= self._own_words for each in names.split() if each.startswith("@"))

    def answers_to(self, names: str) -> bool:
        words = self._own_words.union(*map(_words, self.names))
        return any(_words(each) <= words for each in names.split() if each.startswith("@"))

    def is_called(self, names: str) -> bool:
        return any(same_title(each, own) for each in names.split() for own in self.names)

    def has_ability(self, title: str) -> bool:
        return any(same_title(each.name, title) for each in self.abilities)

    def loses(self, title: str) -> bool:
        return any(same_title(clause.value, title) for clause in self.clauses("loses"))

    def clauses(self, kind: str) -> list[Clause]:
        return [clause for each in self.abilities for clause in each.meaning.clauses if clause.kind == kind]

    def amended(self, name: str, clause: Clause) -> Clause:
        """A clause of one of its abilities, as its others change it."""
        for other in (each for ability in self.abilities for each in ability.meaning.clauses if each.kind in AMENDING):
            if not same_title(other.value, name):
                continue
            if other.kind == "limits":
                clause = clause.given(**other.when)
            elif other.kind == "more_options":
                clause = clause.given(choice="")
            elif "from_round" in clause.when:
                clause = clause.given(from_round=str(max(1, int(clause.when["from_round"]) - 1)))
        return clause

    def gives(self, clause: Clause) -> bool:
        """Whether it is the model that a clause has others stand near, if the clause names one."""
        return "giver" not in clause.when or self.answers_to(clause.when["giver"])

    def is_meant(self, clause: Clause) -> bool:
        """Whether it is among the models that a clause names."""
        when = clause.when
        if self.has_keyword(when.get("lacking", "")) or ("having" in when and not self.has_ability(when["having"])):
            return False
        if "not_having" in when and self.has_ability(when["not_having"]):
            return False
        return "named" not in when or self.answers_to(when["named"])


def is_on_enemies(clause: Clause) -> bool:
    when = clause.when
    if "chosen_friend" in when or "friends" in when:
        return False
    # A text may leave it unsaid that what lowers Leadership is for the enemy.
    frightens = clause.kind == "leadership" and clause.value.startswith("-")
    return clause.subject == "OTHERS" and (frightens or bool(when.keys() & {"opposed", "chosen_enemy"}))


def _mirrored(clause: Clause) -> Clause:
    """An aura on enemies that bears on attacks is on whoever faces them, so that it holds in the giver's own fights."""
    if not (is_on_enemies(clause) and clause.kind in _MIRRORED and "near" in clause.when) or "power" in clause.when:
        return clause
    turned = clause._replace(kind=_MIRRORED[clause.kind]).without("opposed", "anyone", "near", "named")
    return turned.given(
        friends="", enemy_near=clause.when["near"], **{"enemy": clause.when["named"]} if "named" in clause.when else {}
    )


def for_itself(clause: Clause, holder: Holder) -> Iterator[Clause]:
    """What one of a model's own clauses does for the model."""
    clause = _mirrored(clause)
    when = clause.when
    if is_on_enemies(clause):
        # With a range it is a switch, which the players leave off for the models that it spares.
        yield clause.without(*_WHICH, *["spares"] * ("near" in when)).given(on_enemies="")
    elif clause.subject != "OTHERS":
        if holder.is_meant(clause) and not ("away" in when and holder.has_keyword(when["beside"])):
            # It is always near itself.
            there = "reach" in when and "allied" in when and holder.has_keyword(when.get("beside", ""))
            yield clause.without("named", "lacking", "having", "present", *(("reach", "beside", "allied") * there))
    elif "power" in when and "pick" in when:
        yield clause.without(*_WHICH, "named", "having")
    elif "others" not in when and holder.is_meant(clause):
        own = clause._replace(subject="BEARER").without(*_WHICH, "named", "near", "enemy_near")
        own = own.given(unshaken="") if "unshaken" in when else own
        yield own.given(closer=when["enemy_near"]) if "enemy_near" in when else own


def for_friends(clause: Clause) -> Clause | None:
    """What a clause does for the friends that it is meant for."""
    clause = _mirrored(clause)
    if clause.subject != "OTHERS" or is_on_enemies(clause):
        return None
    # A power over an area is, once cast, an aura like any other.
    return clause.without(*_WHICH, "named", "having", *("power",) * ("pick" not in clause.when))
