"""One walk through the timeline, which tells the story and audits it, in stretches of chapters."""

from msgspec import Struct

from ..chronicle import Chapter, Chronicler, Step, by_chapter
from ..examining import Examination, Examiner, recount
from ..fairness import Tally
from ..view import View
from .careers import Careers, CareerWatch
from .meanwhile import Shared
from .replay import Reels, Replay


class Reading(Struct, frozen=True):
    """All that some chapters give."""

    chapters: list[Chapter]
    examination: Examination
    careers: Careers
    reels: Reels
    tally: Tally

    def extend(self, later: "Reading") -> None:
        self.chapters.extend(later.chapters)
        self.examination.extend(later.examination)
        self.careers.extend(later.careers)
        self.reels.extend(later.reels)
        self.tally.extend(later.tally)


def read(view: View, cores: int) -> Reading:
    reader = _Reader(view)
    with Shared(reader.read, len(reader.sessions), cores) as stretches:
        recounted = recount(view)
        whole = Reading([], Examination(), Careers(), Reels(), Tally())
        for stretch in stretches.results():
            whole.extend(stretch)
    whole.examination.extend(recounted)
    return whole


class _Reader:
    def __init__(self, view: View) -> None:
        self._view = view
        self.sessions = by_chapter(view.unfiltered)
        self._start_over()

    def read(self, numbers: range) -> Reading:
        self._go_to(numbers.start)
        view, states = self._view, self._examiner.states
        watch, replay, dice = CareerWatch(view, view.own(states)), Replay(view), _Dice()
        chapters: list[Chapter] = []
        for number in numbers:
            replay.begin(view.own(states))
            chapter = self._chronicler.chapter(number, self.sessions[number], (watch, replay, dice))
            replay.cut(number)
            if chapter.is_in_the_book:
                chapters.append(chapter)
        self._next = numbers.stop
        return Reading(chapters, self._examiner.report(), watch.careers, replay.reels, dice.tally)

    def _go_to(self, number: int) -> None:
        if number < self._next:
            self._start_over()
        for entries in self.sessions[self._next : number]:
            self._examiner.pass_over(entries)

    def _start_over(self) -> None:
        self._examiner = examiner = Examiner(self._view)
        self._chronicler = Chronicler(self._view, examiner.states, examiner.examine)
        self._next = 0


class _Dice:
    def __init__(self) -> None:
        self.tally = Tally()

    def step(self, chapter: Chapter, step: Step) -> None:
        self.tally.add(step.moment)
