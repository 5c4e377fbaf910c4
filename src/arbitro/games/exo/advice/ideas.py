"""Actions at random, for the tests that play whole encounters."""

import random
from collections.abc import Iterator
from typing import Any

from arbitro.games.exo.advice import policy
from arbitro.games.exo.advice.candidates import candidates
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft


def ideas(draft: Draft, rng: random.Random) -> Iterator[dict[str, Any]]:
    """Actions at random, some of them illegal. The last ones always let the turn go on."""
    if rng.random() < 0.02:
        yield {"do": "auto", "ships": [rng.choice(list(draft.ships))], "crew_seed": rng.getrandbits(32)}
    person = order.whose_turn(draft)
    if person is None or rng.random() < 0.1:
        standing = [each for each in draft.crew.values() if each.standing]
        person = rng.choice(standing) if standing and rng.random() < 0.5 else None
    if draft.last_plans and draft.phase == "declare" and rng.random() < 0.1:
        yield {"do": "repeat", "everyone": rng.random() < 0.5}
    if person and rng.random() < 0.6:
        by_deed: dict[str, list[dict[str, Any]]] = {}
        for action in candidates(draft, person):
            by_deed.setdefault(action["do"], []).append(action | {"who": person.name})
        deeds = rng.sample(list(by_deed), len(by_deed))
        if draft.phase == "declare":
            bold: list[dict[str, Any]] = [{"defensive": True}, {"offensive": rng.randint(1, 2)}, {"actions": deeds[:2]}]
            yield {"do": "declare", "who": person.name, **rng.choice(bold)}
            yield {"do": "declare", "who": person.name, "actions": deeds[:1]}
        elif rng.random() < 0.1:
            yield {"do": "delay", "who": person.name}
        for deed in (*draft.plan(person).pending, *deeds[:4]):
            for action in rng.sample(by_deed[deed], min(3, len(by_deed[deed]))) if deed in by_deed else ():
                yield action | {field: rng.randint(0, 9) for field in ("damage", "points") if field in action}
    yield {
        field: list(value) if isinstance(value, tuple) else value for field, value in policy.next_action(draft).items()
    }
    yield {"do": "pass"}
