import pytest

from tabletale.domain.cards.packs import PLAYING, TAROT, card_texts, tarot
from tabletale.domain.errors import Refusal


@pytest.mark.parametrize(
    ("text", "card"),
    [
        *((text, "Seven of Cups") for text in ("7c", "c7", "7C", "seven of cups", "7 of Cups")),
        ("knw", "Knight of Wands"),
        ("kw", "King of Wands"),
        ("pgs", "Page of Swords"),
        ("jack of coins", "Page of Pentacles"),
        ("KnCu", "Knight of Cups"),
        ("10p", "Ten of Pentacles"),
        ("aw", "Ace of Wands"),
        ("1w", "Ace of Wands"),
        ("queen of staves", "Queen of Wands"),
        *((text, "The Tower") for text in ("tower", "The Tower", "m16", "tow")),
        ("m0", "The Fool"),
        ("m8", "Justice"),
        ("wheel", "Wheel of Fortune"),
        ("judgment", "Judgement"),
    ],
)
def test_tarot_spellings(text, card):
    assert TAROT.read(text) == card


def test_every_card_reads_as_itself():
    assert (len(set(TAROT.cards)), len(set(PLAYING.cards))) == (78, 52)
    for pack in (TAROT, PLAYING):
        assert [pack.read(text) for text in card_texts(pack.cards)] == list(pack.cards)


def test_a_deck_may_number_strength_eight():
    assert tarot(strength_is_8=True).read("m8") == "Strength"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("k", "is not a card"),
        ("15c", "is not a card"),
        ("m22", "is not a card"),
        ("emp", "The Empress or The Emperor"),
        ("towr", "Did you mean The Tower"),
    ],
)
def test_a_mistyped_card_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        TAROT.read(text)
