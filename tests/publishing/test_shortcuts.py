"""Some work is skipped by an event's class alone. What is skipped must have come to nothing."""

from copy import deepcopy

import pytest
from msgspec.structs import fields

from tabletale.domain.game import game_names, load_game
from tabletale.domain.messages import Event
from tabletale.domain.tagged import tagged_types
from tabletale.journal import Campaign
from tabletale.projections.games import accounts_of, narrator_of
from tabletale.projections.telling import _roll_fields


def test_every_field_that_can_hold_a_roll_is_looked_in():
    for name in game_names():
        load_game(name)
    for kind in tagged_types(Event):
        holding = [one.name for one in fields(kind) if "Roll" in str(one.type)]
        assert _roll_fields(kind) == holding, kind


@pytest.mark.parametrize("name", ["melwaff", "seacat"])
def test_no_posting_opening_or_change_of_seat_is_missed(demos, name):
    with Campaign.open(demos / name) as campaign:
        view = campaign.view("referee")
        entries, game = view.unfiltered, view.game
    state, narrator, accounts = game.state(), narrator_of(game), accounts_of(game)

    def shown():
        people = state.characters.values()
        looks = [(narrator.seat(state, one), narrator.numbers(state, one)) for one in people]
        return looks, deepcopy(state.cards)

    for entry in entries:
        state.begin(entry.number)
        for event in entry.events:
            kind, before = type(event), shown()
            event.apply(state)
            assert kind not in narrator.idle or shown() == before
            assert kind in accounts.posts or not list(accounts.postings(event))
            assert kind in narrator.openers or narrator.opening(event, state) is None
