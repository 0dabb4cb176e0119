"""The rules of play beyond the worked examples."""

from pathlib import Path

import pytest

from seacat.reading import pool, rolled, topics, xp

ROOT = Path(__file__).parents[2]


@pytest.fixture
def fight(paper):
    t = paper('life=20 str=2 pro=2 hd=3 defense=12 skills=Soldier "gear=Maul (1d6!)"')
    t("session start\nfoe add goblin x3 L1 --def 11 --life 30 --damage 1d4\nconflict start")
    return t


def test_a_test_in_json(zara):
    answer = zara.json("test zara agi --skill pilot --target hard --dice 12")
    assert answer["text"] == "Zara tests agility (Pilot): 12 + 3 + 1 = 16 over 15. Success."
    assert answer["rolls"] == [
        {
            "formula": "1d20+4",
            "faces": [12],
            "total": 16,
            "source": "typed",
            "by": "Zara",
            "outcome": "success",
        }
    ]


def test_the_usual_attack_is_remembered(fight):
    fight("attack bo g2 str soldier = 10 3\nattack bo = 20 4\nattack goblins bo = 15 1 2 3")
    assert (pool(fight, "Goblin 2")[0], pool(fight, "Bo")[0]) == (30 - 3 - 8, 20 - 6)


def test_a_hero_die_after_the_damage(fight):
    fight("attack bo g1 str soldier = 17 5\nboost = 3")
    assert pool(fight, "Goblin 1")[0] == 20
    fight("attack bo g2 = 12 5\nboost --damage = 1 4")
    assert pool(fight, "Goblin 2")[0] == 30 - 6 - 4


def test_an_unprepared_foe(zara):
    zara("foe add rat x2\nattack zara r1 agi pilot --damage 3 = 9")
    assert topics(zara) == ["guard"]
    assert "life down 3" in zara("answer r1 12")
    zara("foe set r1 life=5")
    assert (pool(zara, "Rat 1"), zara.sheet("Rat 2")["defense"]) == ((2, 5), 12)


@pytest.mark.parametrize(("faces", "dealt"), [("17 2 3", 3), ("19", 8)])
def test_special_naturals_shape_damage(fight, faces, dealt):
    fight(f"house-rule naturals all\nattack bo g1 str soldier --damage d8 = {faces}")
    assert pool(fight, "Goblin 1")[0] == 30 - dealt


def test_a_natural_five_draws_the_target_for_the_scene(fight):
    fight("natural 5 --for scene\nattack bo g1 str soldier = 5")
    assert "Still owed: a d20" in fight.refused("test g1 = 10")
    assert rolled(fight, "scene Later\ntest g1 = 10")[0] == 13


def test_rerolls(fight):
    fight("test bo str soldier 15 = 3")
    assert "optional rule" in fight.refused("reroll")
    assert rolled(fight, "house-rule double on\nreroll = 4") == (8, "failure")
    assert pool(fight, "Bo", "strength") == (1, 2)
    assert "only once" in fight.refused("reroll")
    fight("natural 2\nattack bo g1 str soldier = 2\nreroll = 15 4")
    assert (pool(fight, "Bo")[0], pool(fight, "Goblin 1")[0]) == (18, 22)


@pytest.mark.parametrize("burden", ["hurt bo +2", "gear add bo Anvil (1 sack)"])
def test_hurt_and_load_bring_a_bane(fight, burden):
    assert rolled(fight, f"{burden}\ntest bo str soldier = 15 4")[0] == 8
    assert rolled(fight, "test bo str soldier --ignore hurt,load = 15")[0] == 19


@pytest.mark.parametrize(
    ("track", "line", "fate"),
    [
        ("standard", "hurt bo 6", "defeated"),
        ("grognard", "hurt bo 5", "dead"),
        ("comic", "hurt bo 9", None),
        ("oldschool", "damage bo 20", "dead"),
    ],
)
def test_the_end_of_each_track(fight, track, line, fate):
    fight(f"hero set bo track={track}\n{line}")
    assert fight.sheet("Bo")["fate"] == fate
    assert "--ruling" in fight.refused("test bo str")


def test_a_grognard_bleeds_until_bandaged(fight):
    fight("hero set bo track=grognard\nhurt bo 4\nround\nbandage bo\nround")
    assert pool(fight, "Bo", "strength") == (1, 2)


def test_a_rest_by_the_tables_own_formula(paper):
    t = paper("life=2/20 hurt=3")
    t("house-rule rest-life 1d6\nhouse-rule rest-hurt 2\nrest --dice 5")
    assert (pool(t, "Bo")[0], t.sheet("Bo")["hurt"]) == (7, 1)


def test_imbued_points_stay_locked_until_the_anchor_goes(paper):
    t = paper('level=3 life=20 "skills=Runes #ward" "spells=Seal #ward #imbue" gear=Ring')
    t("cast bo seal 2 --anchor ring\nrest")
    assert pool(t, "Bo") == (16, 16)
    t("gear drop bo ring")
    assert pool(t, "Bo") == (16, 20)


def test_nobody_overdraws_for_a_spell(zara):
    assert "takes 6 life, and Zara has 5" in zara.refused("cast zara Spark 3 --skill pilot")


def test_a_botched_first_cast_stays_dangerous(paper):
    t = paper("level=3 life=20 magic=aura skills=Runes")
    t("spell add bo Seal --skill Runes\nspell study bo seal")
    assert "will always be dangerous" in t("cast bo seal 1 = 5 9 9")
    assert "resists corruption" in t("cast bo seal 1 = 9 9")


def test_the_magic_stat_is_asked_once_and_settles_the_roll(paper):
    t = paper("life=20 aur=4 skills=Runes")
    t("cast bo Seal 3 --skill runes = 3")
    assert sorted(topics(t)) == ["corruption", "magic-stat"]
    assert "Safe" in t("answer bo aura --about magic")
    assert topics(t) == []


def test_a_quantum_hero(paper):
    t = paper("level=4 life=12")
    t("hero add Di --quantum --about Smuggler")
    assert rolled(t, "test di agi=3 smuggler = 10")[0] == 15
    t("test di tho smuggler = 18 10")
    assert (t.sheet("Di")["level"], pool(t, "Di"), pool(t, "Di", "thought")) == (
        4,
        (12, 12),
        (3, 3),
    )


def test_a_stable_runs_one_hero_a_session(zara):
    zara("hero add Kit --player Ana\nsession start\ntest kit agi\nxp award all 10")
    assert (xp(zara, "Kit")[0], xp(zara, "Zara")[0]) == (10, 0)
    assert "runs only one hero" in zara.refused("test zara agi")


def test_attendance_pays_hero_dice_and_session_xp(t):
    t("hero set Bo hd=0/3\nhero set Cy hd=0/3\nhouse-rule session-xp 1000")
    t("session start --without cy\nsession end")
    assert [(pool(t, who, "hero_dice")[0], xp(t, who)[0]) for who in ("Bo", "Cy")] == [
        (1, 1000),
        (0, 0),
    ]


def test_the_traitor_doubles_a_scene_or_leaves_a_debt(fight):
    fight("title give bo 7\ntitle use bo --on g1\nxp award bo 10\nscene Next\nxp award bo 1")
    assert xp(fight, "Bo")[0] == 21
    fight("session start\ntitle give bo 7\nsession start\ntitle use referee --owed --on g1")
    assert rolled(fight, "test g1 = 2 10")[0] == 13


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hero add Kit --stats agi=6", "5 stat points, not 6"),
        ("hero add Kit --tier 2 --stats agi=4", "between 0 and 3"),
        ('hero add Kit --tier 2 --ability "Flight #pinnacle"', "cannot be chosen"),
        ("hero add Kit --tier 9", "no tier 9"),
        ("skill add zara Darts", "by study"),
        ("test zara agi pilt", "Did you mean Pilot"),
        ("test zara", "Which stat"),
        ("damage zara -3", "at least 0"),
        ("damage zara 99999999999", "too large"),
        ("xp award zara 0", "at least 1"),
        ("cash zara -31", "has 30 cash"),
        ("hero set zara levle=3", "Did you mean level"),
        ("hero set zara level=lots", "not a whole number"),
        ("foe add rat x0", "from 1 to 50"),
        ('gear add zara ""', "is empty"),
        ("boost", "no such roll"),
        ("test zara agi pilot 11 --boost = 19", "no hero die left"),
    ],
)
def test_a_refusal_names_its_cause(zara, line, cause):
    assert cause in zara.refused(line)


def test_paper_needs_a_ruling_once_the_hero_has_played(zara):
    zara("test zara agi pilot --dice =14\nhero set zara looks=windswept defense=11")
    assert "--ruling" in zara.refused("hero set zara bank=50")
    zara("hero set zara bank=50 --ruling miscounted")
    grades = [one["grade"] for one in zara.json("audit")["findings"]]
    assert sorted(grades) == ["ruling", "unverifiable", "unverifiable"]


def test_secrets_stay_off_the_public_sheet(fight):
    fight("test bo cha 17 --plain --for poison --secret\nagain\nboost\ndamage bo 5 --secret")
    fight("foe add Assassin --secret\nconflict end\nrest")
    assert not {"poison", "Assassin"} & set(fight("log\nstatus").replace(":", " ").split())
    assert pool(fight, "Bo") == (20, 20)


def test_the_demo_audits_clean(tale):
    assert tale("run", ROOT / "examples/seacat.tale").exit_code == 0
    assert tale("audit").exit_code == 0
    assert "Tuppence is promoted" in tale("log").output


def test_the_benchmark_evening_repeats_without_growing(t):
    setup, evening = (ROOT / "benchmarks/seacat.tale").read_text().split("# repeat")
    t(setup.split("\n", 1)[1])
    for seed in range(8):
        t.app.seed = str(seed)
        t(evening)
        state = t.campaign.view("referee").unmasked
        assert (len(state.characters), state.pending) == (3, [])
    for line in evening.split("# time: ")[1:]:
        assert "Zara" in t(line)
