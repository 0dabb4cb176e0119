"""How large things may be. Each limit is far above real play; docs/limits.md lists them."""

NAME_LENGTH = 100
TEXT_LENGTH = 200_000
AMOUNT = 10**9

FORMULA_LENGTH = 500
BRACKET_DEPTH = 20
DICE_PER_ROLL = 1_000
FACES_PER_ROLL = 10_000
SIDES = 1_000_000
TOTAL = 10**15

ATTACHMENT_BYTES = 25 * 2**20
SCRIPT_BYTES = 20 * 2**20
IMPORT_BYTES = 100 * 2**20
