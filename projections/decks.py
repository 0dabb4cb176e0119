"""Every place that holds a card."""

from ..domain.cards.dealing import place_name
from ..domain.cards.piles import Card
from .view import View


def decks(view: View) -> dict[str, list[Card | None]]:
    """None stands for a card that the viewer cannot name, as all in a draw pile are."""
    state = view.state
    places: dict[str, list[Card | None]] = {
        _capital(f"{deck} deck"): [None] * pile.count
        for deck, pile in state.cards.piles.items()
        if pile.count
    }
    for where, cards in state.cards.places.items():
        name = place_name(state, where)
        name = _capital(name.removeprefix("the ")) if ":" not in where else name
        places.setdefault(name, []).extend(held.card for held in cards)
    return places


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
