"""Splitting a line of a script into words.

Only double quotes group words, so apostrophes, `$`, `!`, `#` and backslashes stay as typed.
"""

import re
from collections.abc import Callable, Mapping

from ..domain.errors import Refusal

PROSE_AFTER = {"note": 0, "scene": 0, "say": 1}
"""Verbs whose unquoted text runs to the end of the line, and how many words come before it."""

# Word processors curl the quotes; inside straight ones, curly quotes are just text.
_WORD = re.compile(r'\s*((?:"[^"]*"|[“„”][^“”]*[”“]|[^\s"“”„])+)(?=\s|$)')
_QUOTED = re.compile(r'"([^"]*)"|[“„”]([^“”]*)[”“]')
# They also turn `--` into a dash.
_DASHED_OPTION = re.compile(r"^[–—](?=[a-z][a-z-]+(?:=|$))")
_TRAILING_FLAG = re.compile(r"\s+(?:--|[–—])(secret|guest|dry-run)$")


def split_line(line: str, options_of: Callable[[str], Mapping[str, bool]]) -> list[str]:
    """`options_of` gives a verb's options, each with whether a value follows it."""
    verb, rest = _word(line.strip())
    if verb.lower() == "tale" and rest:
        verb, rest = _word(rest)
    if verb.lower() in PROSE_AFTER:
        return [verb, *_prose(rest, PROSE_AFTER[verb.lower()], options_of(verb))]
    return [verb, *_words(rest)] if verb else []


def _prose(rest: str, leading: int, options: Mapping[str, bool]) -> list[str]:
    flags: list[str] = []
    before: list[str] = []
    while rest:
        if _starts_with_option(rest):
            option, rest = _word(rest)
            flags.append(option)
            if options.get(option) and rest:
                value, rest = _word(rest)
                flags.append(value)
        elif len(before) < leading:
            word, rest = _word(rest)
            before.append(word)
        else:
            break
    quoted = _QUOTED.match(rest)
    after = rest[quoted.end() :].lstrip() if quoted else rest
    if quoted and (not after or _starts_with_option(after)):
        return [*flags, *_words(after), "--", *before, quoted[1] or quoted[2] or ""]
    # Taken as prose, a --secret at the end would publish the very text it was meant to hide.
    while flag := _TRAILING_FLAG.search(rest[-40:]):
        flags.append(f"--{flag[1]}")
        rest = rest.removesuffix(flag[0]).rstrip()
    return [*flags, "--", *before, *[rest] * bool(rest)]


def _starts_with_option(text: str) -> bool:
    first = text.split(None, 1)[0]
    return re.match(r"--[A-Za-z]", first) is not None or _DASHED_OPTION.match(first) is not None


def _words(rest: str) -> list[str]:
    words: list[str] = []
    while rest:
        word, rest = _word(rest)
        words.append(word)
    return words


def _word(text: str) -> tuple[str, str]:
    """The first word with its quotes taken off, and what follows it."""
    if not text:
        return "", ""
    if not (found := _WORD.match(text)):
        raise Refusal("A double quote is opened and never closed.", "Close it, or take it out.")
    word = _QUOTED.sub(
        lambda quoted: quoted[1] or quoted[2] or "", _DASHED_OPTION.sub("--", found[1])
    )
    return word, text[found.end() :].lstrip()
