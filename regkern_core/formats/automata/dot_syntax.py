"""The DOT language (graphviz.org/doc/info/lang.html), read into nodes and edges.

pydot reads the same, but needs seconds for a few hundred states and is not safe in threads.
"""

import re
from functools import cache
from html import unescape
from itertools import chain, islice, pairwise, product
from sys import intern

from regkern_core import limits
from regkern_core.errors import InputError, quoted

Attributes = dict[str, str]
Edge = tuple[str, str, Attributes]  # From a node, to a node.

# Only these say anything about an automaton.
KEPT = {"label", "xlabel", "shape", "style", "peripheries", "pos", "root", "initial", "dir", "color", "alphabet"}
DEEPEST = 50  # Levels of subgraphs.
HTML_BREAK = "\r"  # Stands for <br/>, which some tools put between an input and an output.

_NEW_TOKEN = 10  # A name or a list that has not been seen before takes as long to read as this many that have.

# Semicolons are optional everywhere, so they are skipped along with spaces and comments.
GAP = r"(?:[\s;]++|//[^\n]*+|/\*.*?\*/|\#[^\n]*+)*+"
_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_HTML = r"<(?:[^<>]++|<[^<>]*+>)*+>"
_ID = rf"{_QUOTED}(?:\s*+\+\s*+{_QUOTED})*+|{_HTML}|-?(?:[\w.]|[^\x00-\x7f\s])++"
_PAIR = rf"{GAP}({_ID}){GAP}(?:={GAP}({_ID}){GAP})?+,?+"
_LIST = rf'\[(?:[^\]"</\#]++|{_QUOTED}|{_HTML}|//[^\n]*+|/\*.*?\*/|\#[^\n]*+)*+\]'
# A whole attribute list is one token. Whatever is no token takes the rest of the text with it.
_TOKEN = re.compile(rf"{GAP}(?:({_ID}|->|--|[{{}},=:]|{_LIST})|(.+)|$)", re.DOTALL)
_ATTRIBUTE = re.compile(rf"{_PAIR}|{GAP}(?:(.+)|$)", re.DOTALL)


def is_dot(text: str) -> bool:
    """Whether the text, after any comments, begins as a graph does."""
    return bool(re.match(rf"{GAP}(strict|digraph|graph)\b", text, re.IGNORECASE | re.DOTALL))


def count_tokens(text: str) -> int:
    """The work of reading the text, counted in tokens. Counting stops once it is past the app's limit."""
    seen = set()
    count = 0
    for match in _TOKEN.finditer(text):
        count += 1
        if (token := match[1] or "") not in seen:
            seen.add(token)
            count += _NEW_TOKEN + len(token) // 4  # It may hold an attribute or an escape in every four characters.
        if count > limits.AUTOMATON_PIECES.most:
            break
    return count


def _value(token: str) -> str:
    """An identifier without its quotes or markup. Other backslashes are left for whoever reads the label."""
    if token.startswith("<"):
        return re.sub(r"<[^>]*>", "", re.sub(r"(?i)<br[^>]*>", HTML_BREAK, token[1:-1])).strip().replace("\\", "\\\\")
    if token.startswith('"'):
        text = "".join(part[1:-1] for part in re.findall(_QUOTED, token, re.DOTALL))
        return text.replace('\\"', '"').replace("\\\n", "")
    return token


def shown(value: str) -> str:
    """The text that Graphviz would draw for a label."""
    lines = (re.sub(rf"\\[nlr]|{HTML_BREAK}", "\n", part) for part in value.split("\\\\"))
    return re.sub(r"&#?\w{1,8};", lambda entity: unescape(entity[0]), "\\".join(lines))


class Graph:
    """A parsed graph. Nodes and edges carry their own attributes and those that they inherit."""

    def __init__(self, text: str) -> None:
        self.name = ""
        self.attributes: Attributes = {}
        self.nodes: dict[str, Attributes] = {}
        self.edges: list[Edge] = []
        self._text = text
        self._tokens = [intern(match[1] or "") for match in _TOKEN.finditer(text)] + ["", ""]
        self._at = 0  # The place of the present token.
        self._from_groups = 0
        self._value = cache(_value)
        self._read_list = cache(self._parse_list)
        if self._peek().lower() == "strict":
            self._at += 1
        if self._peek().lower() != "digraph":
            raise InputError("An automaton's arrows have directions, so its DOT file must begin with “digraph”.")
        self._at += 1
        if self._peek() != "{":
            self.name = self._name()
        self._block({}, {}, 0)
        if self._peek() or self._match()[2]:
            raise self._error("the end of the file")

    def _count_from_groups(self, count: int) -> None:
        """A short statement such as `{a b c} -> {a b c}` can stand for very many edges, so those have a limit."""
        self._from_groups += count
        limits.ARROWS.check(self._from_groups, "Use smaller subgraphs.")

    def _peek(self) -> str:
        return self._tokens[self._at]

    def _take(self, token: str) -> bool:
        found = self._tokens[self._at] == token
        if found:
            self._at += 1
        return found

    def _match(self) -> re.Match[str]:
        """The present token again, with its place in the text."""
        return next(islice(_TOKEN.finditer(self._text), self._at, None))

    def _error(self, wanted: str) -> InputError:
        match = self._match()
        line = self._text.count("\n", 0, match.start(match.lastindex or 0)) + 1
        found = quoted((match[1] or match[2])[:80]) if match.lastindex else "the end of the file"
        return InputError(f"Line {line} is not valid DOT: expected {wanted}, but found {found}.")

    def _name(self) -> str:
        token = self._tokens[self._at]
        if token[:1] in "{},=:[" or token in ("->", "--"):
            raise self._error("a name or a closing brace")
        self._at += 1
        return self._value(token)

    def _parse_list(self, token: str) -> Attributes:
        attributes = {}
        for match in _ATTRIBUTE.finditer(token, 1, len(token) - 1):
            if match[3]:
                raise self._error('attributes such as [label="a"]')
            if match[1] and (key := self._value(match[1])) in KEPT:
                attributes[key] = self._value(match[2] or "true")
        return attributes

    def _lists(self, inherited: Attributes) -> Attributes:
        while (token := self._tokens[self._at]).startswith("["):
            inherited = inherited | self._read_list(token) if inherited else self._read_list(token)
            self._at += 1
        return inherited

    def _block(self, for_nodes: Attributes, for_edges: Attributes, depth: int) -> list[str]:
        """Read `{ statements }`, and return the nodes that they mention if they are a subgraph."""
        if depth > DEEPEST or not self._take("{"):
            raise self._error("a graph in braces, with few levels of subgraphs")
        mentioned: dict[str, None] = {}
        while (word := self._tokens[self._at].lower()) != "}":
            if word in ("node", "edge", "graph"):
                self._at += 1
                given = self._lists({})
                if word == "node":
                    for_nodes = for_nodes | given
                elif word == "edge":
                    for_edges = for_edges | given
                else:
                    self.attributes |= given
            elif self._tokens[self._at + 1] == "=":
                key = self._name()
                self._take("=")
                self.attributes[key] = self._name()
            else:
                names = self._nodes_or_edges(for_nodes, for_edges, depth)
                if depth > 0:
                    mentioned |= dict.fromkeys(names)
        self._at += 1
        self._count_from_groups(len(mentioned))
        return list(mentioned)

    def _nodes_or_edges(self, for_nodes: Attributes, for_edges: Attributes, depth: int) -> list[str]:
        groups = [self._group(for_nodes, for_edges, depth)]
        while self._take("->"):
            groups.append(self._group(for_nodes, for_edges, depth))
        if len(groups) == 1:
            given = self._lists({})
            for name in groups[0]:
                self.nodes[name] = self.nodes[name] | given if given else self.nodes[name]
            return groups[0]
        given = self._lists(for_edges)
        for sources, targets in pairwise(groups):
            if len(sources) * len(targets) > 1:
                self._count_from_groups(len(sources) * len(targets))
            self.edges += product(sources, targets, [given])
        return list(chain(*groups))

    def _group(self, for_nodes: Attributes, for_edges: Attributes, depth: int) -> list[str]:
        """One end of an edge: a subgraph, or nodes with commas between them."""
        token = self._tokens[self._at]
        if token == "{" or token.lower() == "subgraph":
            if token != "{":
                self._at += 1
            if self._peek() != "{":
                self._name()
            return self._block(for_nodes, for_edges, depth + 1)
        names = [self._name()]
        while (mark := self._tokens[self._at]) in (",", ":"):
            self._at += 1
            name = self._name()
            if mark == ",":  # After a colon comes a port, which only says where the edge touches the node.
                names.append(name)
        for name in names:
            self.nodes.setdefault(name, for_nodes)
        return names
