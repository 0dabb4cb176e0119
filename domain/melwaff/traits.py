"""Likes, dislikes and qualities: gaining one in place of another."""

from collections.abc import Sequence

from ..errors import Refusal
from ..messages import Event
from ..names import Id, fold, match
from .asking import Choice
from .objectives import phrase
from .state import Melwaff, Person, Play, Trait, TraitKind

KINDS: tuple[TraitKind, ...] = ("like", "dislike", "quality", "flaw")
TASTES = 3
QUALITIES = 4


class TraitGained(Event[Melwaff], frozen=True, tag="melwaff.trait_gained"):
    who: Id
    trait: Trait
    source: Id | None = None
    """Who taught it, or shares it as common ground."""

    replaces: Trait | None = None

    def apply(self, state: Melwaff) -> None:
        traits = state.characters[self.who].traits
        if self.replaces:
            traits.remove(self.replaces)
        traits.append(self.trait)


def has_trait(person: Person, trait: Trait) -> bool:
    return any(fold(one.text) == fold(trait.text) for one in person.traits)


def trait_called(person: Person, text: str) -> Trait:
    named = [(one.text, one) for one in person.traits]
    return match(text, named, f"like, dislike or quality of {person.name}'s")


def gain(
    turn: Play, who: Id, trait: Trait, source: Id | None = None, replaces: Trait | None = None
) -> None:
    person = turn.state.characters[who]
    new = Trait(trait.kind, phrase(trait.text, trait.kind))
    if any(fold(one.text) == fold(new.text) and one != replaces for one in person.traits):
        raise Refusal(f"“{new.text}” is already on {person.name}'s sheet.", "Pick another.")
    turn.emit(TraitGained(who, new, source, replaces))


def is_last(person: Person, old: Trait, new: Trait) -> bool:
    """Whether the exchange would leave none of the old trait's kind."""
    return old.kind != new.kind and person.count(old.kind) == 1


def exchange(turn: Play, who: Id, old: Trait, new: Trait, teacher: Id | None = None) -> None:
    person = turn.state.characters[who]
    if old.is_taste != new.is_taste:
        turn.forbid(
            "A like or dislike replaces a like or dislike, and a quality replaces a quality.",
            "Drop one of the same sort",
        )
    if is_last(person, old, new):
        # A lesson may cost someone their last good quality; a fulfillment may not.
        if teacher and old.kind == "quality":
            turn.warn(f"That was {person.name}'s last good quality.")
        else:
            turn.forbid(f"{person.name} cannot lose their last {old.kind}.", "Drop another")
    gain(turn, who, new, teacher, old)


class AskDrop(Choice, frozen=True, tag="melwaff.ask_drop"):
    """What gives way to a new trait."""

    new: Trait
    teacher: Id | None = None

    def choices(self, state: Melwaff) -> Sequence[str]:
        person = state.characters[self.subject]
        alike = [one for one in person.traits if one.is_taste == self.new.is_taste]
        same = [one for one in alike if fold(one.text) == fold(self.new.text)]
        return [
            one.text
            for one in same or alike
            if not is_last(person, one, self.new) or (self.teacher and one.kind == "quality")
        ]

    def prompt(self, state: Melwaff) -> str:
        return f"What does {self.name(state)} drop for the {self.new.kind} “{self.new.text}”?"

    def accept(self, state: Melwaff, text: str) -> str:
        return trait_called(state.characters[self.subject], text).text

    def resume(self, turn: Play, value: str) -> None:
        old = trait_called(turn.state.characters[self.subject], value)
        exchange(turn, self.subject, old, self.new, self.teacher)


def take_up(turn: Play, who: Id, new: Trait, drop: str | None, teacher: Id | None = None) -> None:
    """Gain a trait for an old one. A sheet that is still short of that sort drops nothing."""
    person = turn.state.characters[who]
    question = AskDrop(who, Trait(new.kind, phrase(new.text, new.kind)), teacher)
    held = sum(one.is_taste == new.is_taste for one in person.traits)
    short = held < (TASTES if new.is_taste else QUALITIES)
    if drop is None and (short or not question.choices(turn.state)):
        gain(turn, who, new, teacher)
    else:
        turn.ask(question, drop)
