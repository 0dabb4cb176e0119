"""The double-entry ledger: whatever is gained comes from one account and goes to another."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from ..domain.messages import Event
from ..domain.names import Id
from ..domain.records import Entry
from ..domain.state import State
from .findings import Finding
from .games import accounts_of
from .view import View

S = TypeVar("S", bound=State, default=Any)

SOURCES = ("earned", "opening")
"""The accounts that things come out of. Every other account must never fall below 0."""


class Account(Struct, frozen=True):
    owner: Id
    kind: str
    """`earned` or `opening`, or where it went: `banked`, `invested`, `lost`."""

    unit: str = "xp"


class Posting(Struct, frozen=True):
    amount: int
    source: Account
    target: Account
    memo: str = ""


class Accounts(Generic[S]):
    """One game's bookkeeping. It reads events by its own arithmetic, apart from `Event.apply`."""

    def postings(self, event: Event) -> Iterable[Posting]:
        raise NotImplementedError

    def balances(self, state: S, owner: Id) -> Mapping[Account, int]:
        """What the owner's sheet says; the audit holds the ledger to it."""
        raise NotImplementedError

    def findings(self, entries: Sequence[Entry]) -> Iterable[Finding]:
        """The game's own checks of the whole timeline. The audit filters them for the viewer."""
        return ()

    def verdict(self, view: View, who: Id | None, failed: Container[int]) -> str:
        """What the audit opens with, of one character or all; `failed` are the violations."""
        return ""


class Row(Struct, frozen=True):
    entry: int
    session: int | None
    who: str
    amount: int
    unit: str
    source: str
    target: str
    memo: str


class Ledger(Struct, frozen=True):
    rows: list[Row]
    totals: dict[str, dict[str, dict[str, int]]]
    """By character, unit and kind of account."""


def ledger(view: View, who: str | None = None) -> Ledger:
    accounts = accounts_of(view.game)
    wanted = None if who is None else view.state.character(who).id
    rows: list[Row] = []
    names: dict[Id, str] = {}
    balances: Counter[Account] = Counter()
    for moment in view.moments():
        for posting in (one for event in moment.events for one in accounts.postings(event)):
            source, target = posting.source, posting.target
            for account in (source, target):
                known = view.state if account.owner in view.state.characters else moment.state
                names[account.owner] = known.name(account.owner)
            post(balances, posting)
            if wanted in (None, source.owner, target.owner):
                giver = "" if source.owner == target.owner else f"{names[source.owner]}'s "
                rows.append(
                    Row(
                        moment.number,
                        moment.session,
                        names[target.owner],
                        posting.amount,
                        target.unit,
                        giver + source.kind,
                        target.kind,
                        posting.memo,
                    )
                )
    totals: dict[str, dict[str, dict[str, int]]] = {}
    for account, balance in balances.items():
        if wanted in (None, account.owner):
            kinds = totals.setdefault(names[account.owner], {}).setdefault(account.unit, {})
            signed = -balance if account.kind in SOURCES else balance
            kinds[account.kind] = kinds.get(account.kind, 0) + signed
    return Ledger(rows, totals)


def post(balances: Counter[Account], posting: Posting) -> None:
    balances[posting.source] -= posting.amount
    balances[posting.target] += posting.amount
