"""The long part of an audit: one pass that decides every entry again and keeps the ledger.

The timeline can be examined in stretches, by several examiners, and what they find added up.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from ..domain.names import Id
from ..domain.records import Entry
from ..domain.retracing import Retrace
from ..domain.secrecy import Publicity, mentions
from ..domain.turn import RulingMade
from .findings import Finding
from .games import accounts_of
from .ledger import SOURCES, Account, Posting, post
from .view import View
from .wording import full_stop

_SEEDED = "The program's chance was seeded, so it could be known in advance."


class Examination(Struct, frozen=True):
    findings: list[Finding] = field(default_factory=list[Finding])
    visible: set[int] = field(default_factory=set[int])
    balances: Counter[Account] = field(default_factory=Counter[Account])
    """As far as the viewer can see them."""

    def extend(self, later: "Examination") -> None:
        self.findings.extend(later.findings)
        self.visible.update(later.visible)
        self.balances.update(later.balances)


def examine(view: View) -> Examination:
    examiner = Examiner(view)
    for entry in view.unfiltered:
        examiner.examine(entry)
    examination = examiner.report()
    examination.extend(recount(view))
    return examination


def recount(view: View) -> Examination:
    """The game's own checks, which need no state and so no examiner."""
    return Examination([*accounts_of(view.game).findings(view.unfiltered)])


class Examiner:
    """It must be given every entry in turn, either to examine or to pass over."""

    def __init__(self, view: View) -> None:
        self._view, self._is_referee = view, view.viewer.is_referee
        self._accounts = accounts_of(view.game)
        self._walk = Retrace(view.game)
        self._balances: Counter[Account] = Counter()
        self._gaps: dict[Account, int] = {}
        self._found = Examination()
        self.states = self._walk.states

    def pass_over(self, entries: Iterable[Entry]) -> None:
        """Someone else examines these."""
        for entry in entries:
            self._walk.keep(entry)
            if postings := self._accounts.postings_in(entry.events):
                self._unbalanced(postings)

    def examine(self, entry: Entry) -> Publicity:
        found = self._found
        follows, publicity = self._walk.confirm(entry)
        if not follows:
            found.findings.append(self._not_reproduced(entry))
        for outcome in entry.chance:
            if outcome.source == "seeded":
                found.findings.append(Finding("unverifiable", entry.number, _SEEDED))
                break
        if postings := self._accounts.postings_in(entry.events):
            faults = self._unbalanced(postings)
            found.findings.extend(Finding("violation", entry.number, text) for text in faults)
        if seen := entry.events if self._is_referee else publicity.events:
            found.visible.add(entry.number)
            for posting in postings if seen == entry.events else self._accounts.postings_in(seen):
                post(found.balances, posting)
        for event in seen if entry.ruling else ():
            if isinstance(event, RulingMade):
                reason = full_stop(event.reason or "A ruling was made")
                text = reason + (event.rule and f" It set aside: {event.rule}")
                found.findings.append(Finding("ruling", entry.number, text))
        return publicity

    def report(self) -> Examination:
        """What was found since the last report."""
        found, self._found = self._found, Examination()
        if self.states.whole.position == len(self._view.unfiltered):
            found.findings.extend(self._unposted())
        return found

    def _not_reproduced(self, entry: Entry) -> Finding:
        if entry.rules < self._view.game.rules:
            text = "It was decided by older rules, and today's would decide it otherwise."
            return Finding("unverifiable", entry.number, text)
        text = "Its events are not those that the rules give for its command and its dice."
        return Finding("violation", entry.number, text)

    def _unbalanced(self, postings: list[Posting]) -> list[str]:
        """Post them. Nothing may be spent that is not there, and the sheets must then agree."""
        state, faults = self.states.whole, list[str]()
        for posting in postings:
            source, had = posting.source, self._balances[posting.source]
            post(self._balances, posting)
            if posting.amount < 0 or (source.kind not in SOURCES and posting.amount > had):
                faults.append(
                    f"{posting.amount:,} {source.unit} came out of {state.name(source.owner)}'s "
                    f"{source.kind} {source.unit}, which held {had:,}."
                )
        owners = {side.owner for one in postings for side in (one.source, one.target)}
        for owner in sorted(owners & state.characters.keys()):
            faults += self._differences(owner)
        return faults

    def _unposted(self) -> Iterator[Finding]:
        """A sheet that moved with no posting at all is laid to its latest entry."""
        for owner in self.states.whole.characters:
            for text in self._differences(owner):
                latest = (one for one in self._view.unfiltered[::-1] if owner in mentions(one))
                yield Finding("violation", next(latest).number, text)

    def _differences(self, owner: Id) -> Iterator[str]:
        """Where a sheet and the ledger have newly come apart."""
        state = self.states.whole
        for account, on_sheet in self._accounts.balances(state, owner).items():
            gap = on_sheet - self._balances.get(account, 0)
            if gap != self._gaps.get(account, 0):
                self._gaps[account] = gap
                yield (
                    f"{state.name(owner)}'s sheet has {on_sheet:,} {account.unit} "
                    f"{account.kind}, but the entries add up to {self._balances[account]:,}."
                )
