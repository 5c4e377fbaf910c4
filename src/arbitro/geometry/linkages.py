"""How far to slide and swing a rigid body so that it lands on a target: closed forms, for many chains at once.

A chain is a list of joints, each given where it lies when all the amounts are zero. Earlier joints carry later ones
along, so the whole motion is the last joint's, then the one before it, and so on. Points are complex numbers.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arbitro.geometry.points import Points
from arbitro.geometry.work import WORK

Amounts = NDArray[np.float64]

_BOTH_SIDES = np.array([[1.0], [-1.0]])


class Joint(NamedTuple):
    """A swing round `axis`, anticlockwise in radians, or a slide along the unit vector `axis`."""

    swings: bool
    axis: Points

    def move(self, point: Points, amount: Amounts) -> Points:
        return self.axis + (point - self.axis) * _spin(amount) if self.swings else point + self.axis * amount

    def nearest(self, point: Points, target: Points) -> Amounts:
        """The amount that takes a point nearest to a target."""
        if self.swings:
            return np.angle((target - self.axis) * (point - self.axis).conj())
        return ((target - point) * self.axis.conj()).real


class Solution(NamedTuple):
    """Each joint's amount, and by how far and by how many radians the body then misses.

    Each has a row for each way, of which there may be two, and a column for each chain. NaN where there is none.
    """

    amounts: list[Amounts]
    miss: Amounts
    askew: Amounts


def _spin(angle: Amounts) -> Points:
    spin = np.empty(angle.shape, np.complex128)
    np.cos(angle, out=spin.real)
    np.sin(angle, out=spin.imag)
    return spin


def is_determined(swings: Sequence[bool], placed: bool, turned: bool) -> bool:
    """Whether `solve` takes such a chain: it has no more joints than the target can fix."""
    return len(swings) - (turned and any(swings)) <= 2 * placed


def solve(joints: Sequence[Joint], point: Points, target: Points | None, turn: Amounts | None) -> Solution:
    """The ways to bring `point` to `target` while the body turns by `turn`. Either may be left free."""
    WORK.spend(60 + len(joints) * (30 + len(point) / 4))
    last = max((at for at, joint in enumerate(joints) if joint.swings), default=None)
    if turn is None or last is None:
        amounts, miss = _bring(joints, point, target)
        askew = np.zeros(miss.shape)
        return Solution(amounts, miss, askew if turn is None else askew + abs((turn + np.pi) % (2 * np.pi) - np.pi))
    # The last swing leaves its own pivot alone, so the other joints must place that pivot. Slides that follow the
    # swing run in a known direction, and can as well come first.
    spin, pivot = _spin(turn), joints[last].axis
    slides = [Joint(False, joint.axis * spin) for joint in joints[last + 1 :]]
    placed = None if target is None else target + (pivot - point) * spin
    amounts, miss = _bring([*slides, *joints[:last]], pivot, placed)
    later, earlier = amounts[: len(slides)], amounts[len(slides) :]
    nothing = np.zeros(miss.shape)
    rest = turn - sum((amount for amount, joint in zip(earlier, joints, strict=False) if joint.swings), nothing)
    return Solution([*earlier, rest, *later], miss, nothing)


def _bring(joints: Sequence[Joint], point: Points, target: Points | None) -> tuple[list[Amounts], Amounts]:
    if target is None or not joints:
        return [], np.zeros((1, len(point))) if target is None else np.abs(target - point)[None]
    first, later, between = joints[0], [], point[None]
    with np.errstate(divide="ignore", invalid="ignore"):
        if len(joints) > 1:
            amount, between = _halfway(first, joints[1], point, target)
            later = [amount]
        if first.swings:
            aside = np.abs(target - first.axis) - np.abs(between - first.axis)
        else:
            aside = ((target - between) * first.axis.conj()).imag
        return [first.nearest(between, target), *later], abs(aside)


def _halfway(first: Joint, second: Joint, point: Points, target: Points) -> tuple[Amounts, Points]:
    """Where the second joint's path from the point meets the first's path to the target, or comes nearest to it."""
    if not second.swings:
        if first.swings:
            start = (point - first.axis) * second.axis.conj()
            half = np.sqrt(np.maximum(abs(target - first.axis) ** 2 - start.imag**2, 0))
            amounts = _BOTH_SIDES * half - start.real
        else:
            amounts = (((target - point) * first.axis.conj()).imag / (second.axis * first.axis.conj()).imag)[None]
        return amounts, second.move(point, amounts)
    radius = abs(point - second.axis)
    if first.swings:
        apart = abs(first.axis - second.axis)
        towards = (first.axis - second.axis) / apart
        along = (radius**2 + apart**2 - abs(target - first.axis) ** 2) / (2 * apart)
    else:
        towards = first.axis * 1j
        along = ((target - second.axis) * towards.conj()).real
    along = np.minimum(np.maximum(along, -radius), radius)
    spots = second.axis + towards * (along + _BOTH_SIDES * (1j * np.sqrt(radius**2 - along**2)))
    return second.nearest(point, spots), spots
