"""The freeform game's verbs, each with the module that holds it."""

VERBS = {
    "character": "characters",
    "track": "characters",
    "xp": "characters",
    "draw": "cards",
    "discard": "cards",
    "shuffle": "cards",
}
