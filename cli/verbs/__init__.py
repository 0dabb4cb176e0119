"""The verbs of every game, by job, each with the module that holds it."""

SHARED = {
    "Start": {
        "init": "start",
        "demo": "demo",
        "player": "table",
        "house-rule": "table",
        "rename": "table",
    },
    "Record": {
        "session": "story",
        "scene": "story",
        "note": "story",
        "say": "story",
        "lore": "story",
        "attach": "story",
        "roll": "roll",
        "pending": "questions",
        "answer": "questions",
        "run": "run",
        "import": "importing",
    },
    "Look": {
        "status": "look",
        "log": "log",
        "show": "log",
        "sheet": "look",
        "decks": "look",
        "ledger": "check",
        "stats": "stats",
        "odds": "odds",
    },
    "Correct": {
        "undo": "correct",
        "redo": "correct",
        "rewind": "correct",
        "restore": "correct",
        "amend": "amend",
        "strike": "amend",
        "insert": "amend",
        "edit": "edit",
        "hide": "edit",
        "reveal": "edit",
        "redact": "edit",
        "history": "correct",
    },
    "Check and share": {
        "audit": "check",
        "why": "past",
        "diff": "past",
        "replay": "past",
        "verify": "check",
        "rebuild": "check",
        "publish": "publish",
    },
}

NEED_NO_CAMPAIGN = ("init", "demo", "odds", "run")
