"""SEACAT's verbs, each with the module that holds it."""

_MODULES = {
    "heroes": "hero skill ability corruption",
    "testing": "test attack again",
    "revising": "boost edge reroll crit",
    "harm": "damage heal hurt boon bane bandage out rest",
    "magic": "cast spell study",
    "experience": "xp decline task retire",
    "belongings": "gear cash treasure",
    "extras": "foe extra sidekick conflict round",
    "gathering": "session join leave token title natural",
    "rolling": "roll oracle table area",
    "looking": "status chance",
    "papers": "sheet import",
}

VERBS = {verb: module for module, verbs in _MODULES.items() for verb in verbs.split()}
