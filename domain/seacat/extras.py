"""Foes, extras and sidekicks: characters with one sum in place of stats and skills."""

from typing import Self

from msgspec import structs

from ..amounts import amount, check_amount
from ..dice import Roll
from ..errors import Refusal
from ..messages import Command, Event, Question
from ..names import Id, clean_name, fold
from .attributes import Attribute
from .changes import DetailSet, grow, waiting_for, withdraw
from .gear import receive
from .options import ADVANCEMENT
from .state import Figure, Kind, Play, Seacat
from .traits import AskTrait, gain, split_tags, trait_from
from .values import Item
from .xp import XpInvested, must_afford

PROMOTIONS = (
    (250, "1d6", "1d6-5"),
    (500, "1d8", "1d4-3"),
    (750, "1d8", "1d3-2"),
    (1_500, "1d8", "1d2-1"),
    (3_000, "1d8", "1"),
)
"""From each level to the next: the price, the life, and the chance of a sum and of a trait."""


class Entered(Event[Seacat], frozen=True, tag="seacat.character_added"):
    id: Id
    name: str
    kind: Kind = "hero"
    player: Id | None = None
    owner: Id | None = None
    about: str = ""
    tags: tuple[str, ...] = ()
    roll: Roll | None = None

    def apply(self, state: Seacat) -> None:
        figure = Figure(id=self.id, name=self.name, kind=self.kind, player=self.player)
        figure.owner, figure.about, figure.tags = self.owner, self.about, self.tags
        state.characters[self.id] = figure


class Removed(Event[Seacat], frozen=True, tag="seacat.character_removed"):
    who: Id
    name: str
    announced: bool = False

    def apply(self, state: Seacat) -> None:
        del state.characters[self.who]

    def cover(self) -> Event[Seacat]:
        return self


class Adopted(Event[Seacat], frozen=True, tag="seacat.adopted"):
    who: Id
    owner: Id | None = None

    def apply(self, state: Seacat) -> None:
        figure = state.characters[self.who]
        figure.kind, figure.owner = "sidekick", self.owner


class Promoted(Event[Seacat], frozen=True, tag="seacat.promoted"):
    who: Id
    rolls: tuple[Roll, ...]


class AddExtra(Command[Seacat], frozen=True, tag="seacat.add_extra"):
    """Several of a kind are numbered. Whatever is not given stays unknown until it matters."""

    verb = "foe add"
    names = ("owner",)

    name: str
    kind: Kind = "foe"
    count: int = 1
    level: int = 0
    life: str = ""
    defense: int | None = None
    warding: int | None = None
    sum: int | None = None
    damage: str = ""
    abilities: tuple[str, ...] = ()
    about: str = ""
    side: str = ""
    owner: str | None = None

    def decide(self, turn: Play) -> None:
        if not 1 <= self.count <= 50 or self.kind == "hero":
            raise Refusal("Add from 1 to 50 extras at a time.", "Check the count.")
        for number in (self.level, self.defense or 0, self.warding or 0, self.sum or 0):
            check_amount(number)
            if number < 0:
                raise Refusal("Level, defense, warding and sum are at least 0.", "Check them.")
        name, tags = split_tags(self.name)
        self.enter(turn, self._names(turn.state, clean_name(name)), tags)

    def enter(self, turn: Play, names: list[str], tags: tuple[str, ...] = ()) -> list[Figure]:
        owner = self.owner and turn.state.hero(self.owner).id
        lives: dict[Id, int | None] = {}
        for name in names:
            id, name = turn.new_id(), turn.state.new_name(name)
            lives[id], roll = amount(turn, self.life, "life", id) if self.life else (None, None)
            turn.emit(Entered(id, name, self.kind, None, owner, self.about.strip(), tags, roll))
        return [self._equip(turn, turn.state.characters[id], life) for id, life in lives.items()]

    def _equip(self, turn: Play, figure: Figure, life: int | None) -> Figure:
        numbers: dict[Attribute, int | None] = {
            "level": self.level,
            "sum": self.level + 2 if self.sum is None else self.sum,
            "life": life if life is None else max(1, life),
            "defense": self.defense,
            "warding": self.warding,
            "ability_target": self.defense if self.kind == "sidekick" else None,
        }
        for attribute, number in numbers.items():
            if number is not None:
                grow(turn, figure, attribute, number, "start")
        if self.damage:
            receive(turn, figure, Item("Attack", 0, damage=self.damage), "start")
        if self.side:
            turn.emit(DetailSet(figure.id, "side", fold(clean_name(self.side, "side's name"))))
        for ability in self.abilities:
            gain(turn, figure, trait_from(turn.state, "ability", ability), "start")
        return figure

    def _names(self, state: Seacat, name: str) -> list[str]:
        name = name[0].upper() + name[1:] if name.islower() else name
        kin = [one.name for one in state.known(self.kind) if fold(one.stem) == fold(name)]
        if self.count == 1 and (not kin or self.kind == "sidekick"):
            return [name]
        numbers = [int(one.rpartition(" ")[2]) for one in kin if one.rpartition(" ")[2].isdecimal()]
        first = max(numbers, default=len(kin)) + 1
        return [f"{name} {number}" for number in range(first, first + self.count)]


class AskSidekick(Question[Seacat], frozen=True, tag="seacat.ask_sidekick"):
    about: str
    level: int | None = None

    def prompt(self, state: Seacat) -> str:
        level = "" if self.level is not None else " Add a level if you like, as in: Pip L2."
        return f"What is {state.name(self.subject)}'s new {self.about} called?{level}"

    def resume(self, turn: Play, value: str) -> None:
        name, _, last = value.rpartition(" ")
        level = self.level
        if level is None and name and last[:1] in "Ll" and last[1:].isdecimal() and len(last) < 5:
            value, level = name, int(last[1:])
        AddExtra(value, "sidekick", 1, level or 0, about=self.about, owner=self.subject).decide(
            turn
        )


class Adopt(Command[Seacat], frozen=True, tag="seacat.adopt"):
    """Make an extra a hero's sidekick, or hand a sidekick on. With no owner, all share them."""

    verb = "sidekick adopt"
    names = ("who", "owner")

    who: str
    owner: str | None = None

    def decide(self, turn: Play) -> None:
        figure = turn.state.character(self.who)
        if figure.is_hero:
            raise Refusal(f"{figure.name} is a hero.", "Name the sidekick first, then the owner.")
        turn.emit(Adopted(figure.id, self.owner and turn.state.hero(self.owner).id))
        if "defense" in figure.values and "ability_target" not in figure.values:
            grow(turn, figure, "ability_target", figure["defense"], "start")


class RemoveExtras(Command[Seacat], frozen=True, tag="seacat.remove_extras"):
    verb = "foe remove"

    who: tuple[str, ...]

    def resolved(self, state: Seacat) -> Self:
        return structs.replace(self, who=state.several(self.who))

    def decide(self, turn: Play) -> None:
        for figure in map(turn.state.character, self.who):
            if figure.kind not in ("foe", "extra"):
                raise Refusal(
                    f"{figure.name} is a {figure.kind}.", "Use `tale out` or `tale retire`."
                )
            remove(turn, figure, announced=True)


def remove(turn: Play, figure: Figure, *, announced: bool = False) -> None:
    withdraw(turn, waiting_for(turn.state, figure))
    turn.emit(Removed(figure.id, figure.name, announced))


def extra_proficiency(level: int) -> int:
    return -(-level // 4) + 1


def promotion_price(state: Seacat, sidekick: Figure) -> int | None:
    if sidekick["level"] >= len(PROMOTIONS):
        return None
    return PROMOTIONS[sidekick["level"]][0] * (2 if ADVANCEMENT.value(state) == "slow" else 1)


def promote(turn: Play, payer: Figure, sidekick: Figure) -> None:
    if sidekick.kind != "sidekick":
        raise Refusal(f"{sidekick.name} is nobody's sidekick.", "Use `tale sidekick adopt` first.")
    if (price := promotion_price(turn.state, sidekick)) is None:
        raise Refusal("No sidekick is promoted past level 5.", "Use `tale sidekick hero` instead.")
    if "nopromotion" in sidekick.tags:
        turn.forbid(f"{sidekick.name} is tagged #nopromotion.")
    must_afford(payer, price)
    _, life, chance = PROMOTIONS[sidekick["level"]]
    entry, id = turn.state.entry, sidekick.id
    turn.emit(XpInvested(payer.id, id, price))
    asked = ((life, "life"), (chance, "the sum"), (chance, "a skill or ability"))
    rolls = [turn.roll(formula, purpose, id) for formula, purpose in asked]
    turn.emit(Promoted(id, tuple(roll for roll in rolls if roll.dice or not roll.working)))
    gains: dict[Attribute, int] = {"level": 1, "defense": 1, "life": rolls[0].total}
    for attribute, by in (*gains.items(), ("sum", max(0, rolls[1].total))):
        if attribute in sidekick.values:
            grow(turn, sidekick, attribute, by, "advancement", entry)
        else:
            turn.warn(f"{sidekick.name} has no {attribute} on record: add {by} when you set it.")
    if rolls[2].total > 0:
        turn.ask(AskTrait(id, chosen=True, advance=entry))
