"""What treasure is worth, and taking a piece of what cannot be moved."""

from ..amounts import check_amount
from ..dice import parse
from ..errors import Refusal
from ..messages import Command
from .changes import Consulted
from .charts import consult
from .gear import receive
from .harm import is_in_pain, own_roll
from .options import TREASURE_SCALE, TREASURE_VALUE
from .state import Play, Seacat
from .stats import make_stat
from .values import SACK, Item


class FindTreasure(Command[Seacat], frozen=True, tag="seacat.find_treasure"):
    """Its rarity comes from a d100, or from the finder's charisma."""

    verb = "treasure roll"
    names = ("by", "to")

    name: str = ""
    sacks: int = 1
    by: str | None = None
    to: str | None = None

    def decide(self, turn: Play) -> None:
        from .oracles import TREASURE, treasure_chart

        state = turn.state
        if not 1 <= self.sacks <= 1000:
            raise Refusal("A treasure fills from 1 to 1,000 sacks.", "Check --sacks.")
        formula = None
        if self.by:
            make_stat(turn, finder := state.hero(self.by), "charisma")
            formula = parse(f"1d20{finder['charisma']:+}", bane=is_in_pain(state, finder))
        chart = treasure_chart(by_charisma=bool(self.by))
        line, rolls = consult(turn, chart, "the treasure", self.by, formula)
        worth, dice = next((fixed, dice) for name, fixed, dice in TREASURE if name == line.text)
        if (how := TREASURE_VALUE.value(state)) != "fixed":
            rolls += (turn.roll(parse(dice, explode=how == "exploding"), "its worth"),)
            worth = rolls[-1].total
        worth //= {"full": 1, "tenth": 10, "fiftieth": 50}[TREASURE_SCALE.value(state)]
        in_all = f", {worth * self.sacks:,} for all {self.sacks}" if self.sacks > 1 else ""
        text = f"{line.text}, {worth:,} cash a sack{in_all}"
        turn.emit(Consulted(self.name or "Treasure", text, rolls, self.by))
        if self.to:
            item = Item(self.name or "Treasure", SACK * self.sacks, worth=worth * self.sacks)
            receive(turn, state.character(self.to), item, "reward")


class Prise(Command[Seacat], frozen=True, tag="seacat.prise"):
    """A stone's worth comes away, and what is left loses ten times as much."""

    verb = "treasure prise"
    names = ("who",)

    who: str
    worth: int
    name: str = ""

    def decide(self, turn: Play) -> None:
        figure, name = turn.state.character(self.who), self.name or "treasure"
        check_amount(self.worth)
        if self.worth < 1:
            raise Refusal("A treasure is worth at least 1.", "Give its whole worth in cash.")
        roll = own_roll(turn, figure, f"1d6+{figure['level']}", "prising")
        taken, left = self.worth * roll.total // 100, self.worth * max(0, 10 - roll.total) // 10
        text = f"{taken:,} cash comes away, and {left:,} is left"
        turn.emit(Consulted("Percent prised out", text, (roll,), figure.id))
        receive(turn, figure, Item(f"Pieces of {name}", worth=taken), "reward")
