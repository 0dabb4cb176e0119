"""Hero sheets and tables, as files."""

import pytest

from seacat.reading import pool, topics, xp

SHEET = r"""
## HERO:
**Name:** Bo Tallow
Friends:
Looks: tall; smells of smoke
Player: Ben
/\*adjust as needed\*/
## EXPERIENCE: 310 xp
Invested: 3,500
Rows: 4 and 9
## LEVEL:
4
## PROFICIENCY: +2
## STATS:
Strength: 3
>Remaining: 1
End 2, Agi: 1/2
Charisma: ____
Aura: high
## SKILLS:
1. Soldier (starting skill, rank: 2)
2. Cook (rank: #)
3. \_\_\_\_\_ (rank: #)
## GEAR (NO PENALTY):
1. Maul
2) Candle x5 (1 soap)
3. \_\_\_\_\_
## LIFE: 23
Remaining: 12
## HURT:
Fine {x}
Disadvantaged [-] {X}
Slow {}
## HERO DICE (D6): 3d6
Remaining: 0
## COMBAT:
Physical...
>Defense: 12
## ATTACK MODES:
Tool: maul
>Damage: 1d10
## PET OR SIDEKICK:
Name: Pip
Level: 1
Life: 6
Ability: Bites
"""

TABLES = """
[lists]
skills = ["Pilot #vehicle", "Law", "Cooking"]
abilities = ["Flight #pinnacle"]

[tables.weather]
rows = { 1-8 = "dust", 9-12 = "rain", "12/12" = "frogs" }

[archetypes.Witch]
stats = "aura=4,thought=3"
rows.4 = { text = "A familiar", life = 2, ability = "Cat's Eyes" }
"""


def load(t, kind, text, encoding="utf-8"):
    (t.app.folder / "file.txt").write_text(text, encoding)
    return t(f"import {kind} file.txt")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(SHEET, "utf-8"), (SHEET.replace("\n", "\r\n"), "utf-16")],
    ids=["plain", "windows"],
)
def test_a_sheet_as_people_fill_it_in(t, text, encoding):
    told = load(t, "hero", text, encoding)
    bo = t.sheet("Bo")
    assert [line for line in told.split("\n") if "left out" in line] == [
        'Line 19 is left out. "high" is not a whole number, as aura must be.'
    ]
    assert (bo["name"], bo["player"], bo["level"], bo["hurt"], bo["defense"]) == (
        "Bo Tallow",
        "Ben",
        4,
        2,
        12,
    )
    pools = [
        pool(t, "Bo", name) for name in ("life", "hero_dice", "strength", "endurance", "agility")
    ]
    assert pools == [(12, 23), (0, 3), (1, 3), (2, 2), (1, 2)]
    assert (xp(t, "Bo"), bo["rows_taken"], bo["forgotten_rows"]) == ((310, 3500), [4, 9], 2)
    assert (bo["skills"], bo["gear"]) == ({"Soldier": 2, "Cook": 1}, {"Maul": 1, "Candle": 5})
    assert (pool(t, "Pip"), t.sheet("Pip")["abilities"]) == ((6, 6), {"Bites": 1})


def test_the_text_sheet_reads_back(t, new_table):
    load(t, "hero", SHEET)
    t("study bo Law --with Guild = 20 20\nspell add bo Rot #dangerous\ncash bo +40")
    text, other = t("sheet bo --format text"), new_table("seacat")
    assert "left out" not in load(other, "hero", text)
    assert other("sheet bo --format text") == text


def test_numbers_past_a_limit_are_warned_of(t):
    assert "level cannot be 12" in load(t, "hero", "Name: Bo\nLevel: 12\nXP: 12000")
    assert (t.sheet("Bo")["level"], xp(t, "Bo")[0]) == (9, 9999)


def test_a_short_sheet_from_a_chat(t):
    sheet = "Name: Di\nLevel 2\nSTR 1 | END 0 | AGI +3\nHP: 7/9\nHurt: 1\nSkills: Cards 2, Law"
    assert "left out" not in load(t, "hero", sheet)
    di = t.sheet("Di")
    assert (di["level"], di["hurt"], di["skills"]) == (2, 1, {"Cards": 2, "Law": 1})
    assert (pool(t, "Di"), pool(t, "Di", "agility")) == ((7, 9), (3, 3))


def test_a_consecutive_row(t):
    load(t, "tables", f"```toml{TABLES}```".replace(" = ", "\u00a0= "))
    assert t("oracle weather --dice 12,12").endswith("frogs.")
    assert t("oracle weather --dice 12,5").endswith("rain.")


def test_random_skills_come_from_the_list_and_a_shunned_one_is_rolled_again(paper):
    t = paper('bank=70 skills=Pilot "sworn_off=Law"')
    load(t, "tables", TABLES)
    t("rest\nxp invest bo = 8 2 1")
    assert (t.sheet("Bo")["skills"], topics(t)) == ({"Pilot": 2}, [])


def test_a_rolled_skill_may_be_rerolled_once(paper):
    t = paper("bank=70")
    load(t, "tables", TABLES)
    t("house-rule trait-reroll on\nrest\nxp invest bo = 8 2\nanswer bo reroll --dice 3")
    assert (t.sheet("Bo")["skills"], topics(t)) == ({"Cooking": 1}, [])


def test_an_archetypes_own_table(t):
    load(t, "tables", TABLES)
    t("hero add Bo --tier 2 --archetype Witch --xp 1000\nxp invest bo = 4\nxp invest bo = 6")
    assert (pool(t, "Bo"), pool(t, "Bo", "aura")) == ((28, 28), (4, 4))
    assert t.sheet("Bo")["abilities"] == {"Cat's Eyes": 1}


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("hero", "Level: 3", "no name"),
        ("tables", "", "no tables"),
        ("tables", "[lists", "not TOML"),
        ("tables", "[list]\na = []", "unknown field `list`"),
        ("tables", '[tables.a]\nrows = { 1 = "x", 3 = "y" }', "row 3 follows 1"),
        ("tables", '[tables.a]\nroll = "d6"\nrows = ["x"]', "do not cover 1d6"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(t, kind, text, cause):
    (t.app.folder / "file.txt").write_text(text)
    assert cause in t.refused(f"import {kind} file.txt")


@pytest.mark.parametrize("box", ["Slow {x}", "- [x] Slow"])
def test_only_the_box_reached_need_be_ticked(t, box):
    load(t, "hero", f"Name: Bo\nHURT:\nFine {{}}\n{box}\nOut {{}}")
    assert t.sheet("Bo")["hurt"] == 3


def test_the_labels_of_the_printed_sheets(t):
    load(t, "hero", "Name: Bo\nLIFE: 9\nLife Remaining: 4\nCUMBERSOME GEAR\n1. Anvil")
    assert (pool(t, "Bo"), t.sheet("Bo")["gear"]) == ((4, 9), {"Anvil": 1})


def test_tier_3_picks_its_borrowed_row_from_an_archetype(paper):
    t = paper("tier=3 bank=4000")
    load(t, "tables", TABLES)
    t("rest\nxp invest bo = 7\nanswer bo witch\nanswer bo 4")
    assert (pool(t, "Bo"), t.sheet("Bo")["rows_taken"]) == ((40, 40), [7])


def test_a_rolled_skill_may_be_traded_for_a_rank(paper):
    t = paper("bank=70 skills=Darts")
    load(t, "tables", TABLES)
    t("house-rule trait-rank-up on\nrest\nxp invest bo = 8 2\nanswer bo darts")
    assert t.sheet("Bo")["skills"] == {"Darts": 2}
