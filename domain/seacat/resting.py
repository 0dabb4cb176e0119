"""A week's rest."""

from msgspec import structs

from ..amounts import amount
from ..dice import Roll
from ..errors import Refusal
from ..game import HouseRule
from ..messages import Command, Event
from ..names import Id
from .attributes import STATS, Attribute
from .harm import hurt, missing, restore
from .options import REST_HURT, REST_LIFE, REST_STATS
from .state import Figure, Play, Seacat
from .xp import bank_head_start


class Rested(Event[Seacat], frozen=True, tag="seacat.rested"):
    who: Id
    safe: bool = True
    rolls: tuple[Roll, ...] = ()

    def apply(self, state: Seacat) -> None:
        figure = state.characters[self.who]
        figure.rest = "safe" if self.safe else "unsafe"
        figure.advanced = {}
        figure.receipt = None


class Rest(Command[Seacat], frozen=True, tag="seacat.rest"):
    """With no names, the week passes for every hero. Sidekicks rest with their heroes."""

    verb = "rest"
    can_be_secret = False

    who: tuple[str, ...] = ()
    safe: bool = True

    def resolved(self, state: Seacat) -> "Rest":
        return structs.replace(self, who=state.several(self.who)) if self.who else self

    def decide(self, turn: Play) -> None:
        state = turn.state
        if state.conflict:
            turn.forbid("Nobody rests during a conflict.", "End it with `tale conflict end`")
        resters = [
            one
            for one in state.characters.values()
            if one.in_play and one.kind in ("hero", "sidekick")
            if not self.who or one.id in self.who or one.owner in self.who
        ]
        if not resters:
            raise Refusal("There is nobody to rest.", "Add a hero with `tale hero add NAME`.")
        gains = [_Recovery(turn, figure) for figure in resters]
        for figure, gain in zip(resters, gains, strict=True):
            turn.emit(Rested(figure.id, self.safe, tuple(gain.rolls)))
        for figure, gain in zip(resters, gains, strict=True):
            # Hurt goes first, so that a body made whole can fill up to its old maximum.
            if gain.hurt:
                hurt(turn, figure, -gain.hurt, "rest")
            for pool, points in gain.pools.items():
                restore(turn, figure, pool, missing(figure, pool) if points < 0 else points, "rest")
            bank_head_start(turn, figure)


class _Recovery:
    """What the house rules give one rester; below 0 is in full. No die is rolled for nothing."""

    def __init__(self, turn: Play, figure: Figure) -> None:
        self._turn, self._figure = turn, figure
        self.rolls: list[Roll] = []
        self.pools: dict[Attribute, int] = {}
        eased = self._amount(REST_HURT, "hurt") if figure["hurt"] else 0
        self.hurt = figure["hurt"] if eased < 0 else eased
        if missing(figure, "life") or "broken" in figure.marks:
            self.pools["life"] = self._amount(REST_LIFE, "life")
        for pool in (*STATS, "sum"):
            if missing(figure, pool):
                self.pools[pool] = self._amount(REST_STATS, pool)

    def _amount(self, rule: HouseRule, what: str) -> int:
        formula = rule.value(self._turn.state)
        if formula == "full":
            return -1
        points, roll = amount(self._turn, formula, f"resting off {what}", self._figure.id)
        self.rolls += [roll] if roll else []
        return max(0, points)
