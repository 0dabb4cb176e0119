"""What a correction changes, or what stands in its way, as one viewer may be told."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from ..domain.errors import Refusal
from ..domain.names import counted, listed
from ..domain.revising import MOST_CONFLICTS, Conflict, Revision
from ..domain.secrecy import mentions, without_spans
from .changes import Change, Picture, changes
from .telling import text_of
from .view import View

_SHOWN_IN_FULL = 3


class Reworded(Struct, frozen=True):
    entry: int
    before: str | None
    """None if it is new, or was not for this viewer."""

    after: str | None


class Corrected(Struct, frozen=True):
    record: int
    text: str
    entries: Sequence[Reworded] = ()
    changes: Sequence[Change] = ()
    notices: Sequence[str] = ()


class Unsettled(Struct, frozen=True):
    entry: int
    text: str
    reason: str
    ways_out: tuple[str, ...]

    @property
    def flags(self) -> str:
        values = {"allow": ' "why"', "with": ' "COMMAND"'}
        return " | ".join(f"--{way} {self.entry}{values.get(way, '')}" for way in self.ways_out)


class Conflicts(Refusal):
    """Later entries no longer fit. Nothing is written until the plan settles each of them."""

    def __init__(self, conflicts: Sequence[Unsettled]) -> None:
        self.conflicts = conflicts
        at_least = "At least " if len(conflicts) >= MOST_CONFLICTS else ""
        many = counted(len(conflicts), "later entry", "later entries")
        shown, rest = conflicts[:_SHOWN_IN_FULL], conflicts[_SHOWN_IN_FULL:]
        lines = [f"#{one.entry} {one.text}\n    {one.reason}\n    {one.flags}" for one in shown]
        if rest:
            lines.append(f"Also {listed([f'#{one.entry}' for one in rest])}.")
        if conflicts[1:]:
            lines.append(f"Settle #{shown[0].entry} first: the others may only follow from it.")
        super().__init__(
            f"{at_least}{many} would no longer fit, so nothing was written.", "\n".join(lines)
        )


def unsettled(before: View, conflicts: Sequence[Conflict]) -> Conflicts:
    seen = {
        moment.number: (text_of(before.game, moment), msgspec.json.encode(moment.events).decode())
        for moment in before.moments(only={conflict.entry.number for conflict in conflicts})
    }
    cards = before.unmasked.cards
    held = (one.card for place in cards.places.values() for one in place if one.card)
    every_card = {*held, *(card for pile in cards.piles.values() for card in pile.candidates)}
    told: list[Unsettled] = []
    for conflict in conflicts:
        number, reason = conflict.entry.number, conflict.refusal.cause
        if number not in seen:
            told.append(
                Unsettled(number, "(secret)", "The referee can see why.", conflict.ways_out)
            )
            continue
        text, events = seen[number]
        # The entry's command and chance may name cards that its events keep hidden.
        for card in sorted(every_card, key=len, reverse=True):
            if card not in events:
                reason = reason.replace(card, "a hidden card")
        reason = reason if before.viewer.is_referee else without_spans(reason)
        told.append(Unsettled(number, text, reason[:1].upper() + reason[1:], conflict.ways_out))
    return Conflicts(told)


def consequences(
    before: View, after: View, revision: Revision
) -> tuple[list[Reworded], list[Change]]:
    """Every entry that reads differently now, and every value that differs today."""
    touched = {
        *revision.struck,
        *(entry.number for entry in revision.replaced),
        *(entry.number for _, entry in revision.inserted),
    }
    old, new = (
        {moment.number: text_of(view.game, moment) for moment in view.moments(only=touched)}
        for view in (before, after)
    )
    for entry in revision.replaced:
        if entry.number not in new:  # It has just been hidden, so it is not printed once more.
            old.pop(entry.number, None)
    entries = [
        Reworded(number, old.get(number), new.get(number))
        for number in {**new, **old}
        if old.get(number) != new.get(number)
    ]
    pictures = (Picture.of(view.game, view.state) for view in (before, after))
    return entries, list(changes(after.game, *pictures))


def loose_ends(before: View, after: View, revision: Revision) -> Iterator[str]:
    """Entries that still fit, but that only made sense before, such as damage after a miss."""
    if not revision.replaced:
        return
    old = {entry.number: entry for entry in before.unfiltered}
    position = {entry.number: index for index, entry in enumerate(revision.entries)}
    ends = {
        number: entry.number
        for entry in revision.replaced
        for number in after.game.followed_from(
            old[entry.number], entry, revision.entries, position[entry.number] + 1
        )
    }
    visible = {
        moment.number: text_of(after.game, moment)
        for moment in after.moments({*ends, *ends.values()})
    }
    for number, cause in ends.items():
        if number in visible and cause in visible:
            yield (
                f"#{number} followed from what #{cause} used to be: {visible[number]} "
                f"If it no longer happens: `tale strike {number}`."
            )


def carried_along(before: View, after: View, revision: Revision) -> Iterator[str]:
    """Hiding or revealing a character does the same to every entry that names them."""
    turned = set(before.unmasked.hidden) ^ set(after.unmasked.hidden)
    turned &= revision.states.whole.characters.keys()
    along = [
        f"#{one.number}"
        for one in revision.entries
        if turned and not one.secret and mentions(one.command) & turned
    ]
    if along:
        now = "secret" if turned & set(after.unmasked.hidden) else "public"
        yield f"These name the same character, so they are {now} now too: {listed(along, most=12)}."
