"""People's text as HTML. Markdown and `[[links]]` work; raw HTML and outside images do not."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from ...domain.names import fold

_LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")
_HEADINGS_ABOVE = 3
"""A note stands under a chapter, an act and a scene."""


class Typesetter:
    def __init__(self, pages: Iterable[tuple[str, str]]) -> None:
        """`pages` gives the address for each name; of two with one name, the later wins."""
        self._pages = {fold(name): page for name, page in pages}
        self._markdown = MarkdownIt("commonmark", {"html": False, "typographer": True})
        self._markdown.enable(["table", "strikethrough", "smartquotes"])
        self._markdown.inline.ruler.before("link", "wikilink", self._wikilink)
        self._markdown.add_render_rule("image", _image_as_link)
        self._markdown.add_render_rule("heading_open", _lowered)
        self._markdown.add_render_rule("heading_close", _lowered)

    def blocks(self, text: str) -> Markup:
        return Markup(self._markdown.render(text))

    def line(self, text: str) -> Markup:
        """A sentence of ours. It has links but is not Markdown, so `1d6*10` stays as it is."""
        parts = _LINK.split(text)
        html = escape(parts[0])
        for name, label, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            page = self._page(name)
            words = label or name
            html += (Markup('<a href="{}">{}</a>').format(page, words) if page else words) + escape(
                after
            )
        return html

    def plain(self, text: str, length: int = 200) -> str:
        """The first words, with no marks in them."""
        words = self.blocks(text[: length * 10]).striptags()
        return (
            words if len(words) <= length else words[:length].rsplit(" ", 1)[0].rstrip(",;:") + "…"
        )

    def _page(self, name: str) -> str | None:
        return self._pages.get(fold(name.partition("#")[0].rstrip("\\")))

    def _wikilink(self, state: StateInline, silent: bool) -> bool:
        """A link to something unknown, or secret, is just its words."""
        if not (found := _LINK.match(state.src, state.pos, state.posMax)):
            return False
        if not silent:
            page = self._page(found[1])
            if page:
                state.push("link_open", "a", 1).attrs = {"href": page}
            state.push("text", "", 0).content = found[2] or found[1]
            if page:
                state.push("link_close", "a", -1)
        state.pos = found.end()
        return True


def _image_as_link(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """Showing it would make every reader's phone call someone else's server."""
    image = tokens[index]
    return f'<a href="{escape(image.attrGet("src"))}">{escape(image.content or "picture")}</a>'


def _lowered(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    tokens[index].tag = f"h{min(6, int(tokens[index].tag[1]) + _HEADINGS_ABOVE)}"
    return renderer.renderToken(tokens, index, options, env)
