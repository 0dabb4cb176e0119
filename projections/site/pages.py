"""Every file of the site, from one view."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from functools import partial
from pathlib import Path
from typing import TypeAlias
from uuid import NAMESPACE_URL, uuid5

from markupsafe import Markup
from msgspec import Struct

from ...domain.cards.piles import Card
from ..audit import audit
from ..chronicle import without_players
from ..decks import decks
from ..examining import Examination
from ..findings import gathered
from ..ledger import totals_by_name
from ..published import IGNORE
from ..view import View
from . import addresses, charts, search
from .art import card_file, card_svg
from .book import Book
from .look import Press, stylesheet
from .markup import Typesetter, shortened
from .meanwhile import Shared, cores_for
from .reading import read
from .sightings import find_sightings
from .subjects import Subject
from .templates import Theme

File: TypeAlias = tuple[str, bytes]

_NOT_XML = re.compile(rb"[\0-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


class Options(Struct, frozen=True):
    seal: str
    base_url: str | None = None
    player_names: bool = False
    indexable: bool = False
    theme: Path | None = None


def build_site(view: View, attachment: Callable[[str], bytes], options: Options) -> Generator[File]:
    """Each file's path and bytes. The same journal always gives the same ones."""
    nameless = None if options.player_names else without_players(view)
    theme, cores = Theme(options.theme), cores_for(len(view.unfiltered))
    reading = read(nameless or view, cores)
    book = Book(nameless or view, reading)
    yield from book.files.served(book.chapters, attachment)
    site = _Site(book, theme, options)
    with Shared(site.chapters, len(book.contents.parts), cores) as printing:
        yield from site.subjects()
        yield from site.front_matter()
        yield from book.reels.files.items()
        yield from _look(site, theme, options)
        yield site.audit(view, reading.examination, nameless.scrub if nameless else str)
        portions = printing.results()
    words: list[search.Page] = []
    for printed in portions:
        yield from printed.files
        site.cards |= printed.cards
        words += printed.words
    yield from search.files(site.names(), words)
    for card in sorted(site.cards | book.reels.cards, key=str):
        yield card_file(card), card_svg(card).encode()


def _look(site: "_Site", theme: Theme, options: Options) -> Iterator[File]:
    view = site.book.view
    style = stylesheet(view.game, "book.css", theme=theme)
    yield "style.css", style
    for script in ("book.js", "search.js"):
        yield script, (theme.text(script) or "").encode()
    yield "cover.svg", site.cover.encode()
    yield from theme.assets()
    if options.base_url:
        from .previews import preview

        yield "preview.png", preview(style.decode())
    if view.viewer.is_referee:
        yield IGNORE, b"# This copy holds every secret.\n*\n"


class _Printed(Struct):
    """Some of the chapters' pages, with the words and the cards that they show."""

    files: list[File]
    words: list[search.Page]
    cards: set[Card | None]


class _Site:
    def __init__(self, book: Book, theme: Theme, options: Options) -> None:
        view, subjects = book.view, book.subjects
        self.book = book
        self.cards: set[Card | None] = set()
        self.decks = decks(view)
        self.cover = Markup(theme.cover(view.game.name))
        self.typesetter = Typesetter(subjects.address, book.files.by_name)
        self.press = Press(view, self.typesetter, theme)
        self.press.know(
            options=options,
            cover=self.cover,
            chapters=book.chapters,
            cast=subjects.cast,
            lore=subjects.lore,
            subject=subjects.by_id.get,
            link=book.contents.link,
            chapter_of=book.contents.chapter,
            chapter_page=addresses.chapter_page,
            files=book.files.by_digest,
            embedded=book.files.embedded,
            card_source=self._card_source,
            shortened=shortened,
            goals={one.id: book.goals(one.id) for one in subjects.cast},
            careers=book.careers.of,
            unit=book.narrator.unit,
            has_cards=bool(self.decks),
            has_dice=bool(book.tally),
        )

    def chapters(self, numbers: range) -> _Printed:
        contents, printed = self.book.contents, _Printed([], [], self.cards)
        padded = [None, *contents.parts, None]
        for at in numbers:
            before, part, after = padded[at], contents.parts[at], padded[at + 2]
            chapter, replay = part.chapter, addresses.replay_file(part.chapter.number)
            file = self.page(
                part.page,
                "chapter.html",
                chapter=chapter,
                part=part,
                parts=contents.parts_of[chapter.number],
                before=before,
                after=after,
                elsewhere=contents.elsewhere(part),
                replay=replay if part.passages and replay in self.book.reels.files else "",
            )
            printed.files.append(file)
            printed.words.append(search.of_part(part, self.typesetter))
        return printed

    def subjects(self) -> Iterator[File]:
        subjects = self.book.subjects
        find_sightings(subjects, self.book.chapters)
        for one in subjects.cast:
            yield from self._character(one)
        for one in subjects.lore:
            yield self.page(one.page, "lore.html", one=one)
        for page, one in subjects.forwards.items():
            yield self.page(page, "forward.html", one=one)

    def names(self) -> list[search.Page]:
        subjects = self.book.subjects
        return [search.of_subject(one, self.typesetter) for one in (*subjects.cast, *subjects.lore)]

    def front_matter(self) -> Iterator[File]:
        book, state = self.book, self.book.view.state
        threads = [*filter(None, state.threads.values())]
        rollers: Counter[str] = Counter()
        for stats in (dice := book.tally.stats(state)):
            rollers[stats.who] += stats.rolls
        yield self.page("index.html", "index.html", threads=threads, rollers=rollers.most_common())
        yield self.page("search.html", "search.html")
        if book.subjects.lore:
            yield self.page("lore.html", "gazetteer.html")
        if book.subjects.cast:
            yield self.page("achievements.html", "achievements.html")
        if self.decks:
            yield self.page(
                "decks.html", "decks.html", decks=self.decks, turned=book.turned_cards()
            )
        if dice:
            values = {"rollers": rollers.most_common(), "histogram": charts.histogram}
            yield self.page("dice.html", "dice.html", dice=dice, **values)
        begun = book.view.unfiltered[0].time
        feed = uuid5(NAMESPACE_URL, f"tabletale:{book.view.game.name}:{begun}")
        path, xml = self.page("feed.xml", "feed.xml", begun=begun, urn=partial(uuid5, feed))
        yield path, _NOT_XML.sub(b"", xml)

    def audit(self, view: View, examined: Examination, scrub: Callable[[str], str]) -> File:
        report = audit(view, examined=examined)
        findings = gathered(report.findings).items()
        return self.page(
            "audit.html",
            "audit.html",
            ok=report.ok,
            verdict=scrub(report.verdict),
            findings=[(grade, scrub(text), entries) for (grade, text), entries in findings],
            totals=totals_by_name(examined.balances, self.book.careers.holders),
        )

    def page(self, path: str, template: str, **values: object) -> File:
        return path, self.press.render(template, path=path, **values).encode()

    def _character(self, one: Subject) -> Iterator[File]:
        book = self.book
        past, career = book.past_sheets(one.id), book.careers.of[one.id]
        chart = charts.growth(career, book.chapters, book.narrator.unit)
        yield self.page(one.page, "character.html", one=one, career=career, past=past, chart=chart)
        for before, then, after in zip([None, *past], past, [*past[1:], None], strict=False):
            yield self.page(then.page, "sheet.html", one=one, then=then, before=before, after=after)

    def _card_source(self, card: Card | None) -> str:
        """Only the cards that are shown are written, or the list would give hidden ones away."""
        self.cards.add(card)
        return card_file(card)
