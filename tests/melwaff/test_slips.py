"""Bad input, at every stage of an episode: a refusal with a next step, and nothing written."""

import click
import pytest

from tabletale.domain.errors import Refusal

HUGE = "9" * 5000
SLIPS = [
    *(f"bid Ann {card}" for card in ('""', "0", "99", "k", "face-down", HUGE)),
    "bid Dee 1",
    'central ""',
    "central Dee",
    "central Rex",
    'focus Ann ""',
    "focus Dee dream",
    "focus Rex dream",
    "declare gossip Bo",
    'declare kindness Ann --give ""',
    "declare kindness Ann --by Rex",
    "declare kindness Ann --works-in Dee",
    "declare kindness Ann --pay 1",
    "declare kindness Ann --like tea",
    f"declare kindness Ann --about {HUGE}",
    "act 7c",
    "act --on Rex",
    "assign Ann",
    "assign Rex sun",
    "assign Ann 7c",
    "pairs Dee none",
    "pairs Rex none",
    "pairs Ann 3c 3c",
    "pairs Ann any any",
    "pairs Ann none --against 7c",
    *(f"draw Ann {count} --ruling why" for count in (0, -1, 10**30)),
    "draw Rex",
    "draw Ann --deck tarot",
    "discard Rex 1",
    "discard Ann face-down",
    "discard Ann --for minor",
    "true-form Bo 1 2",
    "trade Ann 1 Ann 2",
    "trade Ann 1 Rex 1",
    "devil Ann",
    'introduce ""',
    "introduce Ann",
    'goal Ann ""',
    "goal Ann dream",
    "goal Dee Rest",
    "goal Ann Swim --replace Nothing",
    *(f"award Ann {amount} --ruling why" for amount in ("0 bonus", "-1 dream", "-1 minor")),
    f"award Ann {10**30} major --ruling why",
    "award Dee 1 major --ruling why",
    "award Rex 1 bonus",
    "fulfill Ann minor",
    "fulfill Ann minor --role Cook",
    'fulfill Ann minor --goal ""',
    "fulfill Ann minor --draw earth",
    "fulfill Ann minor --draw earth --to Dee",
    "fulfill Ann minor --like tea --goal Swim",
    "fulfill Ann major --achieve dream",
    "fulfill Ann major --cast Bo",
    "fulfill Rex minor --goal Swim",
    "common-ground Rex",
    "common-ground Ann --with Ann,Bo",
    "common-ground Ann --with Rex,Bo",
    "character set Ann",
    'character set Ann --like ""',
    "character set Ann --type epika",
    "episode start --central Dee --ruling why",
    "episode start --absent Dee --ruling why",
    "episode start --central Ann --absent Ann --ruling why",
    "house-rule suits chalices",
    "bid Ann 1 --secret",
    "hand",
    "achievements Nobody",
]
STAGES = [
    "",
    "episode start",
    "episode start --central Ann",
    "episode start --central Ann\noutro",
]


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("deck", ["group", "real"])
def test_a_slip_is_refused_with_a_next_step(request, deck, stage):
    table = request.getfixturevalue(deck)
    table(f"character add Rex --type minor\naward Ann 1 minor\naward Ann 1 major\n{stage}")
    seal, taken = table.table.campaign.seal, []
    for line in SLIPS:
        try:
            table(line)
        except click.UsageError:
            continue
        except Refusal as refusal:
            if refusal.next_step and len(str(refusal)) < 400:
                continue
        taken.append(line[:80])
    assert taken == []
    assert table.table.campaign.seal == seal


def test_an_answer_in_the_shared_episode_cannot_be_secret(group):
    group.twist("f3")
    assert "secret" in group.refused("answer Ann 3c --secret")
