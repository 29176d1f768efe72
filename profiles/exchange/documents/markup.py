"""The prose of HTML and Markdown."""

from __future__ import annotations

import re

from .lines import unwrapped

# What is not shown, not prose, or someone else's words: Gmail, Thunderbird and the others mark a quoted mail so.
_NOT_PROSE = (
    "head, script, style, template, noscript, svg, math, iframe, pre, nav, footer, button, select, textarea, rt, rp, "
    "del, s, [hidden], blockquote[type=cite], .gmail_quote, .gmail_signature, .moz-cite-prefix, .moz-signature, "
    ".yahoo_quoted"
)
_BLOCKS = (  # any element but those that may stand inside a word
    ":not(a, abbr, b, bdi, bdo, big, cite, code, data, dfn, em, font, i, ins, kbd, mark, q, rb, ruby, samp, "
    "small, span, strong, sub, sup, time, tt, u, var, wbr)"
)
_BREAK = "\x1e"  # stands for the edge of a block, since a line end in HTML is only a space
_SOFT_BREAK = "\x01"  # stands for a line end inside a paragraph of Markdown
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\0-\x7f])[ \t]*+\n[ \t\n]*+(?=[^\0-\x7f])")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n.*?\n\1\n", re.DOTALL)
_MARKDOWN = re.compile(r"^#{1,6} \S|^```|\*\*[^*\s][^*\n]{0,200}\*\*|\]\(https?://", re.MULTILINE)
# CommonMark leaves 「**重點。**接著」 as it is, since no space follows the closing marks.
# The other marks are those of HackMD, Obsidian and GitHub.
_LEFT_OVER = re.compile(r"\*\*+|==|\[\[|\]\]|\[\^[^\]\n]{1,40}\]:?|\A\[[ xX]\] |^:::.*", re.MULTILINE)


def html_prose(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(html)
    for node in reversed(tree.css(_NOT_PROSE)):
        node.decompose(recursive=False)
    body = tree.body
    if body is None:
        return ""
    for node in body.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    blocks = _SPACE_IN_CHINESE.sub("", body.text()).split(_BREAK)
    return "\n".join(filter(None, (" ".join(block.split()) for block in blocks)))


def is_markdown(start: str) -> bool:
    """Whether a text file has headings, bold text, links or code in Markdown's marks."""
    return bool(_MARKDOWN.search(start))


def markdown_prose(text: str) -> str:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    prose = html_prose(markdown.render(_FRONT_MATTER.sub("", text)).replace("<br />", _SOFT_BREAK))
    # Some people wrap a paragraph's lines, and others end a thought with each line.
    paragraphs = [line for block in prose.split("\n") for line in unwrapped(block.split(_SOFT_BREAK))]
    return "\n".join(_LEFT_OVER.sub("", paragraph) for paragraph in paragraphs)
