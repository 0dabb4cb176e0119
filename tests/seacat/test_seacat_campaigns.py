"""Random campaigns: whatever is played, the numbers hold after every entry."""

from collections import Counter
from random import Random

import click
import pytest

from tabletale.domain.errors import Refusal
from tabletale.domain.seacat.attributes import STATS
from tabletale.domain.seacat.changes import AttributeChanged
from tabletale.domain.seacat.options import HOUSE_RULES
from tabletale.domain.seacat.trials import Tested as Made
from tabletale.domain.seacat.xp import XpAwarded, XpInvested, XpOpened, XpPassed
from tabletale.domain.secrecy import States

MOVES = """
test {h} {stat} {n} ; test {h} {stat} Pilot --hero-dice 1 ; test {h} luck --group ; again ; boost
boost {h} --damage ; reroll ; crit ; edge {h} a tooth ; attack {h} foes
attack {h} r1 {stat} --damage d6* ; attack rats {h} ; damage {h} {n}
damage {h} {n} --stat {stat} ; damage foes 1d6 ; damage ; heal {h} ; heal {h} {n} --stat {stat}
hurt {h} +1 ; hurt {h} -1 ; rest ; rest ; rest {h} --unsafe ; bandage {h}
cast {h} Spark 1 --imbue ; cast {h} Spark 2 --skill Pilot --pay {stat}=1 --vs r2
spell end {h} Spark ; spell hack {h} Spark --skill Pilot ; spell add {h} Rot #dangerous
spell study {h} Rot ; cast {h} Rot 0 ; study {h} Darts --with {n} --needs 2
xp award all rare --each ; xp award {h} unique ; xp invest {h} ; xp invest {h}
xp invest {h} --in {other} ; xp invest {h} --in Pip ; decline {h} ; task done {h}
foe add rat x2 L{n} --life 1d8 --damage d4 ; conflict start ; round d6 ; conflict end win
session start ; session end ; scene Elsewhere ; hero dice all ; title give {h}
title use {h} --on {other} ; roll 2d4* --by {h} ; title use referee --on {h}
gear add {h} Anvil (4 stones) ; gear give {h} {other} Anvil ; cash {h} +3d100
oracle d20 --by {h} ; treasure roll --by {h} ; hero add {new} --quantum
hero add {new} --tier 2 --xp 1200 ; hero set {h} life={n} level={n} hurt=2 --ruling paper
damage {h} 2 --secret ; undo ; retire {h} --into Pip
"""
LINES = [move.strip() for line in MOVES.strip().split("\n") for move in line.split(";")]
TEXT = {
    "stats": "agi=1",
    "guard": "9",
    "wealth": "50",
    "calling": "2 2",
    "skill-or-ability": "skill Darts",
}


class Player:
    def __init__(self, table, seed):
        self.table, self.random = table, Random(seed)

    def attempt(self, line):
        self.table.app.seed = str(self.random.random())
        try:
            self.table(line)
        except (Refusal, click.UsageError):
            return False
        return True

    def state(self):
        return self.table.campaign.view("referee").unmasked

    def answer(self):
        state = self.state()
        if not state.pending:
            return False
        question = self.random.choice(state.pending).question
        options = [one.value for one in question.options(state) or () if one.value != "retire"]
        anything = TEXT.get(question.topic, f"Thing{self.random.randrange(10**6)}")
        value = self.random.choice(options) if options else anything
        self.attempt(f'answer "{state.name(question.subject)}" {value} --about {question.topic}')
        return True

    def move(self):
        choice, heroes = self.random.choice, [one.name for one in self.state().standing("hero")]
        new = f"New{self.random.randrange(10**6)}"
        words = {"h": choice(heroes or [new]), "other": choice(heroes or [new]), "new": new}
        return self.attempt(choice(LINES).format(stat=choice(STATS), n=choice(range(12)), **words))


def check_every_entry(table):
    view = table.campaign.view("referee")
    states, sums, outside = States.blank(view.game), Counter(), 0
    for entry in view.unfiltered:
        states.evolve(entry)
        for event in entry.events:
            if isinstance(event, AttributeChanged):
                sums[event.who, event.attribute] += event.by
            elif isinstance(event, XpAwarded):
                outside += event.amount - event.lost
            elif isinstance(event, XpOpened):
                outside += event.invested + event.banked + event.head_start
            elif isinstance(event, XpPassed):
                outside -= event.lost
            elif isinstance(event, XpInvested) and event.item:
                outside -= event.amount
            elif isinstance(event, Made) and states.whole.characters[event.who].is_hero:
                assert sum(event.attempt.terms) <= 13
        everyone = states.whole.characters.values()
        assert outside == sum(one.banked + one.invested + one.head_start for one in everyone)
        for one in everyone:
            assert all(sums[one.id, name] == value for name, value in one.values.items()), (
                entry.number
            )
            check_figure(one, states.whole.house_rules)
    assert table.json("audit --as referee")["ok"]


def check_figure(one, rules):
    assert 0 <= one["life"] <= one.limit("life")
    assert 0 <= one.banked <= 9999
    assert one.invested <= 99999
    assert all(len(rows) == len(set(rows)) for rows in one.rows.values())
    if one.is_hero:
        least = -5 if rules.get("hardcore") == "on" else 0
        assert all(least <= one[stat] <= one.limit(stat) for stat in STATS)
        assert (
            0
            <= one["hero_dice"]
            <= max(one.limit("hero_dice"), rules.get("minimum-hero-die") == "on")
        )
        assert 0 <= one["hurt"] <= 6
        assert 0 <= one["level"] <= 9
    elif one.kind == "sidekick":
        assert one["level"] <= 5


@pytest.mark.parametrize("seed", range(5))
def test_random_play(t, seed):
    player = Player(t, seed)
    for rule in HOUSE_RULES.values():
        if seed and rule.name != "no-heroes" and player.random.random() < 0.5:
            t(f"house-rule {rule.name} {player.random.choice(rule.values)}")
    for tier in (1, 2, 3):
        player.attempt(f"hero add Hero{'ABC'[tier - 1]} --tier {tier} --method roll --skill Pilot")
    t("sidekick add Pip --of HeroA --life 4 --def 8")
    landed = sum(
        player.answer() if player.random.random() < 0.2 else player.move() for _ in range(250)
    )
    assert landed > 80
    check_every_entry(t)


@pytest.mark.parametrize("seed", range(2))
def test_from_level_0_to_9(zara, seed):
    player = Player(zara, seed)
    for _ in range(120):
        zara("xp award zara 4000\nrest\nrest")
        if not player.attempt("xp invest zara"):
            break
        while player.answer() or player.attempt("task done zara"):
            pass
    sheet = zara.sheet("Zara")
    assert (sheet["level"], sheet["xp"]["invested"], len(sheet["rows_taken"])) == (9, 93_500, 21)
    check_every_entry(zara)
