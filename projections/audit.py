"""The audit: does every number add up, and what should a fair reader be told?"""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from ..domain.names import Id, counted, listed
from ..domain.records import Entry
from ..domain.secrecy import States, mentions, without_spans
from ..domain.state import State
from ..domain.turn import RulingMade
from .games import accounts_of
from .ledger import SOURCES, Account, Accounts, ledger, post
from .log import person
from .pending import waiting
from .view import View
from .wording import full_stop

Grade: TypeAlias = Literal[
    "violation", "ruling", "reroll", "amended", "pending", "unverifiable", "erratum"
]


class Finding(Struct, frozen=True):
    grade: Grade
    entry: int
    text: str


class Audit(Struct, frozen=True):
    ok: bool
    verdict: str
    findings: list[Finding]


def audit(view: View, who: str | None = None) -> Audit:
    """The whole timeline is checked. A viewer is told only that a secret entry fails, not how."""
    accounts = accounts_of(view.game)
    wanted = None if who is None else person(view, view.state.character(who).id)
    found = [*_unbalanced(view, accounts), *accounts.findings(view.unfiltered)]
    visible: set[int] = set()
    for moment in view.moments():
        visible.add(moment.number)
        found += (
            _ruling(moment.number, one) for one in moment.events if isinstance(one, RulingMade)
        )
    for question in waiting(view.unmasked, view.viewer):
        found.append(Finding("pending", question.entry, question.prompt))
    entries = {entry.number: entry for entry in view.unfiltered}
    findings: list[Finding] = []
    for finding in sorted(found, key=lambda one: one.entry):
        if wanted and wanted.isdisjoint(mentions(entries[finding.entry].events)):
            continue
        if view.viewer.is_referee:
            findings.append(finding)
        elif finding.entry in visible:
            findings.append(without_spans(finding))
        elif finding.grade == "violation":
            text = "A secret entry does not add up; the referee can see how."
            findings.append(Finding("violation", finding.entry, text))
    violations = sum(finding.grade == "violation" for finding in findings)
    return Audit(not violations, _verdict(view, who, violations), findings)


def _ruling(entry: int, ruling: RulingMade) -> Finding:
    set_aside = ruling.rule and f" It set aside: {ruling.rule}"
    return Finding("ruling", entry, full_stop(ruling.reason or "A ruling was made") + set_aside)


def _unbalanced(view: View, accounts: Accounts) -> Iterator[Finding]:
    """Nothing is spent that is not there, and after every entry the sheets equal the ledger."""
    states = States.blank(view.game)
    balances: Counter[Account] = Counter()
    reported: dict[Account, int] = {}
    for entry in view.unfiltered:
        states.evolve(entry)
        yield from _overdrawn(entry, accounts, balances, states.whole)
        for owner in sorted(mentions(entry.events) & states.whole.characters.keys()):
            for account, on_sheet in accounts.balances(states.whole, owner).items():
                gap = on_sheet - balances[account]
                if gap != reported.get(account, 0):
                    reported[account] = gap
                    text = (
                        f"{_whose(states.whole, owner)} sheet has {on_sheet:,} {account.unit} "
                        f"{account.kind}, but the entries add up to {balances[account]:,}."
                    )
                    yield Finding("violation", entry.number, text)


def _overdrawn(
    entry: Entry, accounts: Accounts, balances: Counter[Account], state: State
) -> Iterator[Finding]:
    for posting in (one for event in entry.events for one in accounts.postings(event)):
        source, had = posting.source, balances[posting.source]
        post(balances, posting)
        if posting.amount < 0 or (source.kind not in SOURCES and posting.amount > had):
            text = (
                f"{posting.amount:,} {source.unit} came out of {_whose(state, source.owner)} "
                f"{source.kind} {source.unit}, which held {had:,}."
            )
            yield Finding("violation", entry.number, text)


def _whose(state: State, owner: Id) -> str:
    return f"{state.name(owner)}'s"


def _verdict(view: View, who: str | None, violations: int) -> str:
    if violations:
        return f"The audit fails, with {counted(violations, 'violation')}."
    units: dict[str, Counter[str]] = {}
    for totals in ledger(view, who).totals.values():
        for unit, kinds in totals.items():
            units.setdefault(unit, Counter()).update(kinds)
    sums = [
        f"{unit}: {listed([f'{amount:,} {kind}' for kind, amount in kinds.items()])}"
        for unit, kinds in units.items()
    ]
    return f"Everything adds up ({'; '.join(sums)})." if sums else "Nothing is amiss."
