"""What Kill Team and Exo still call, until they leave their charges to `work`."""

from arbitro.chance.work import WORK, arithmetic


class Budget:
    exploring = arithmetic = 1e9

    def __init__(self, effort: int = 1) -> None:
        pass

    def explore(self, work: float) -> None:
        WORK.spend(work)

    def compute(self, operations: int, bits: int) -> None:
        WORK.spend(arithmetic(operations, bits))


too_much_work = WORK.refusal
