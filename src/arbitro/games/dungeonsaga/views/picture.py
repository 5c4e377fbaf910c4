"""The board as SVG: its models and their arcs, a turn's path, what a model sees, or the best squares to attack from."""

from collections.abc import Mapping, Sequence
from typing import Any

from arbitro.core import Lang, Text, percent, spell
from arbitro.games.dungeonsaga.advice.attacks import Option, Tactician
from arbitro.games.dungeonsaga.rules.activation import Activation
from arbitro.games.dungeonsaga.rules.board import Board, Model
from arbitro.games.dungeonsaga.rules.grid import HEADINGS, Base, Door, Square, column_name
from arbitro.pictures.plan import ScalePlan
from arbitro.pictures.svg import AMBER, BLUE, FAINT, GREEN, INK, PAPER, RED

_CELL = 54
_WIDEST = 2400
# In squares: the room for the names of the columns and rows.
_RIM = 0.5
_MOST_CAPTIONS = 8
_SIDES = {"heroes": BLUE, "overlord": RED}
_TERRAIN = {"wall": "#4a4d55", "door": AMBER, "furniture": "#b59b7c", "low": "#e0d2bd", "hidden": "#22242a"}
_INSETS = {"door": 0.05, "furniture": 0.14, "low": 0.22}
_LOCKS = {"locked": "×", "warded": "*"}

_Point = tuple[float, float]


class _Drawing:
    def __init__(self, board: Board, title: Text, lang: Lang) -> None:
        self.board, self.lang = board, lang
        width, height = board.ground.width, board.ground.height
        size = min((max(width, height) + _RIM + 0.2) * _CELL, _WIDEST)
        self.plan = ScalePlan(title.render(lang), (-_RIM, -height - 0.2, width + 0.2, _RIM), size)
        self._floor()

    def key(self, name: str, **style: Any) -> dict[str, Any]:
        self.plan.key(Text(f"dungeonsaga.key.{name}").render(self.lang), **style)
        return style

    def fill(self, base: Base, inset: float = 0, **style: Any) -> None:
        left, top, side = base.at.x + inset, -base.at.y - inset, base.size - 2 * inset
        self.plan.polygon([(left, top), (left + side, top), (left + side, top - side), (left, top - side)], **style)

    def write(self, at: _Point, text: str, size: float, **style: Any) -> None:
        self.plan.label(at, text, size=size * self.plan.scale, **style)

    def _floor(self) -> None:
        ground = self.board.ground
        for x in range(ground.width + 1):
            self.plan.line([(x, 0), (x, -ground.height)], stroke=FAINT, stroke_width=0.5)
        for y in range(ground.height + 1):
            self.plan.line([(0, -y), (ground.width, -y)], stroke=FAINT, stroke_width=0.5)
        for x in range(ground.width):
            self.write((x + 0.5, _RIM / 2), column_name(x), 0.24, halo=False)
        for y in range(ground.height):
            self.write((-_RIM / 2, -y - 0.5), str(y + 1), 0.24, halo=False)
        for square, terrain in ground.squares.items():
            self.fill(Base(square), _INSETS.get(terrain, 0), **self.key(terrain, fill=_TERRAIN[terrain]))
            if terrain == "door" and Door(square) not in self.board.locks:
                self.write(_centre(Base(square)), "+", 0.5, halo=False)

    def locks(self) -> list[Text]:
        """Marks the locked and the warded doors, and gives the captions that explain the marks."""
        for door, lock in self.board.locks.items():
            (x, y), (dx, dy) = _centre(Base(door.at)), HEADINGS[door.side] if door.side else (0, 0)
            self.write((x + dx / 2, y - dy / 2), _LOCKS[lock.lock], 0.5, font_weight="bold")
        kinds = sorted({lock.lock for lock in self.board.locks.values()})
        return [Text(f"dungeonsaga.key.{kind}", sign=_LOCKS[kind]) for kind in kinds]

    def edges(self) -> None:
        for (one, other), terrain in self.board.ground.edges.items():
            ends = [(other.x, -other.y), (one.x + 1, -one.y - 1)]
            self.key(terrain, fill=_TERRAIN[terrain])
            dashes = "7 3" if terrain == "door" else None
            self.plan.line(ends, stroke=_TERRAIN[terrain], stroke_width=self.plan.scale / 8, stroke_dasharray=dashes)

    def arcs(self, models: Sequence[Model]) -> None:
        for side, colour in _SIDES.items():
            for square in sorted({each for m in models if m.side == side for each in self.board.front_arc(m)}):
                hatch = self.plan.hatch(colour, 45 if side == "overlord" else 135, 9)
                self.fill(Base(square), opacity=0.55, **self.key(f"arc_{side}", fill=hatch))

    def path(self, turn: Activation) -> None:
        squares = (turn.model.base.at, *turn.path)
        if turn.path:
            points = [_centre(Base(square, turn.model.base.size)) for square in squares]
            self.plan.line(points, stroke=INK, stroke_width=2, stroke_dasharray="5 4", opacity=0.7)

    def models(self) -> None:
        for model in self.board.models.values():
            if model.status == "bones":
                self._bones(model)
        for model in self.board.standing:
            self._model(model)

    def _bones(self, model: Model) -> None:
        x, y = _centre(model.base)
        for rise in 0.26, -0.26:
            for colour, width in (INK, 8), (PAPER, 5):
                ends = [(x - 0.32, y - rise), (x + 0.32, y + rise)]
                self.plan.line(
                    ends, stroke=colour, stroke_width=width * self.plan.scale / _CELL, stroke_linecap="round"
                )
        if not self.board.in_the_way(model):
            self.write((x, y - 0.36), model.mark, 0.2)

    def _model(self, model: Model) -> None:
        (x, y), (dx, dy), half = _centre(model.base), HEADINGS[model.facing], model.base.size / 2
        style = self.key(model.side, fill=_SIDES[model.side], stroke=INK)
        body, tip = half - 0.17, half - 0.01
        nose = [(x + dx * tip, y - dy * tip)] + [
            (x + dx * (body - 0.08) + dy * w, y - dy * (body - 0.08) + dx * w) for w in (0.22, -0.22)
        ]
        self.plan.polygon(nose, fill=INK)
        # Heroes are round and their foes square, for those who cannot tell the colours apart.
        if model.side == "heroes":
            self.plan.circle((x, y), body + 0.02, **style)
        else:
            self.fill(model.base, 0.17, **style)
        self.write(
            (x, y), model.mark, 0.34 if len(model.mark) < 3 else 0.24, halo=False, fill="white", font_weight="bold"
        )
        if model.wounds:
            self.write((x + half - 0.24, y - half + 0.13), f"{model.wounds}/{model.limit}", 0.21, font_weight="bold")

    def finish(self, captions: Sequence[object] = ()) -> str:
        self.edges()
        self.models()
        for caption in *self.locks(), *captions:
            self.plan.caption(spell(caption, self.lang))
        self.plan.caption(spell([model.label for model in self.board.standing], self.lang))
        return self.plan.svg()


def _centre(base: Base) -> _Point:
    return base.at.x + base.size / 2, -base.at.y - base.size / 2


def draw(board: Board, lang: Lang, turn: Activation | None = None, goal: Sequence[Square] = ()) -> str:
    drawing = _Drawing(board, Text("dungeonsaga.picture.map"), lang)
    for at in goal:
        drawing.fill(Base(at), 0.08, **drawing.key("goal", fill="#8fd6b9", stroke=GREEN))
    drawing.arcs(board.standing)
    if turn:
        drawing.path(turn)
    return drawing.finish()


def draw_sight(board: Board, model: Model, squares: Mapping[Square, str], lang: Lang) -> str:
    drawing = _Drawing(board, Text("dungeonsaga.picture.sight", who=model.label), lang)
    for at, seen in squares.items():
        fill = "#bfe6d4" if seen == "clear" else drawing.plan.hatch(AMBER, 45, 7)
        drawing.fill(Base(at), 0.03, **drawing.key(seen, fill=fill))
    return drawing.finish()


def draw_advice(tactician: Tactician, ranked: Sequence[tuple[int, Option]], lang: Lang) -> str:
    board, model = tactician.board, tactician.model
    drawing = _Drawing(board, Text("dungeonsaga.picture.advice", who=model.label), lang)
    drawing.arcs([each for each in board.standing if each.side != model.side])
    best: dict[Square, tuple[int, Option]] = {}
    for rank, option in ranked:
        best.setdefault(option.at, (rank, option))
    for at in sorted(tactician.routes.keys() - best.keys()):
        drawing.plan.circle(_centre(Base(at)), 0.06, fill=GREEN)
    for at, (rank, option) in best.items():
        style = drawing.key("best" if rank == 1 else "attack", fill="#8fd6b9" if rank == 1 else "#dff1e8", stroke=GREEN)
        drawing.fill(Base(at), 0.05, **style)
        x, y = _centre(Base(at))
        number = f"{rank}{'!' if option.turn.strikes else ''}"
        if at in board.occupants:
            drawing.write((x - 0.33, y + 0.34), number, 0.26, font_weight="bold")
        else:
            drawing.write((x, y + 0.12), number, 0.36, font_weight="bold")
            drawing.write((x, y - 0.26), percent(option.chances.harm).render(lang), 0.19)
    if ranked:
        drawing.path(ranked[0][1].turn)
    captions = [_caption(rank, option) for rank, option in ranked[:_MOST_CAPTIONS]]
    return drawing.finish([Text("dungeonsaga.picture.how_to_read"), *captions])


def _caption(rank: int, option: Option) -> Text:
    turn, chances = option.turn, option.chances
    text = Text(
        "dungeonsaga.picture.option",
        rank=rank,
        at=str(option.at),
        facing=Text(f"dungeonsaga.value.{turn.facing}"),
        target=option.attack.enemy.mark,
        harm=percent(chances.harm),
        out=percent(chances.out),
    )
    if option.attack.shot:
        how = [option.attack.spell or Text(f"dungeonsaga.value.{option.attack.deed}")]
        text = Text(
            "dungeonsaga.picture.shot",
            option=text,
            how=how + [Text("dungeonsaga.note.cover")] * bool(option.attack.shot.cover),
        )
    enemies = [strike.enemy.mark for strike in turn.strikes]
    return Text("dungeonsaga.picture.strikes", option=text, count=len(enemies), enemies=enemies) if enemies else text
