"""The DOT language (graphviz.org/doc/info/lang.html), read into nodes and edges.

pydot reads the same, but needs seconds for a few hundred states and is not safe in threads.
"""

import re
from functools import cache
from html import unescape
from itertools import chain, islice, pairwise, product

from regkern_core import limits
from regkern_core.errors import InputError, quoted
from regkern_core.formats.source import check_pieces

Attributes = dict[str, str]

# Only these say anything about an automaton.
KEPT = {"label", "xlabel", "shape", "style", "peripheries", "pos", "root", "initial", "dir", "color", "alphabet"}
DEEPEST = 50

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


def _value(token: str) -> str:
    """An identifier without its quotes or markup. Other backslashes are left for whoever reads the label."""
    if token.startswith("<"):
        return re.sub(r"<[^>]*>", "", re.sub(r"(?i)<br[^>]*>", "\n", token[1:-1])).strip().replace("\\", "\\\\")
    if token.startswith('"'):
        text = "".join(part[1:-1] for part in re.findall(_QUOTED, token, re.DOTALL))
        return text.replace('\\"', '"').replace("\\\n", "")
    return token


def shown(value: str) -> str:
    """The text that Graphviz would draw for a label."""
    lines = (re.sub(r"\\[nlr]", "\n", part) for part in value.split("\\\\"))
    return re.sub(r"&#?\w{1,8};", lambda entity: unescape(entity[0]), "\\".join(lines))


class Graph:
    """A parsed graph. Nodes and edges carry their own attributes and those that they inherit."""

    def __init__(self, text: str, limited: bool = False) -> None:
        self.attributes: Attributes = {}
        self.nodes: dict[str, Attributes] = {}
        self.edges: list[tuple[str, str, Attributes]] = []
        self._text, self._limited, self._at = text, limited, 0
        self._value, self._read_list = cache(_value), cache(self._parse_list)
        self._pieces = sum(map(text.count, ("\\", "&", "<", "+", "#", "/")))
        self._spend(0)
        self._tokens = [
            match[1] or "" for match in islice(_TOKEN.finditer(text), limits.FILE_PIECES.most + 1 if limited else None)
        ]
        check_pieces(len(self._tokens), limited)
        self._tokens += ["", ""]
        self._at += self._peek().lower() == "strict"
        if self._peek().lower() != "digraph":
            raise InputError("An automaton's arrows have directions, so its DOT file must begin with “digraph”.")
        self._at += 1
        if self._peek() != "{":
            self._name()
        self._block({}, {}, 0)
        if self._peek() or self._match()[2]:
            raise self._error("the end of the file")

    def _spend(self, pieces: int) -> None:
        self._pieces += pieces
        check_pieces(self._pieces, self._limited)

    def _peek(self) -> str:
        return self._tokens[self._at]

    def _take(self, token: str) -> bool:
        found = self._tokens[self._at] == token
        self._at += found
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
            self._spend(2)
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
        """Read `{ statements }`, and return the nodes that they mention."""
        if depth > DEEPEST or not self._take("{"):
            raise self._error("a graph in braces, with few levels of subgraphs")
        mentioned: list[str] = []
        while (word := self._tokens[self._at].lower()) != "}":
            if word in ("node", "edge", "graph"):
                self._at += 1
                given = self._lists({})
                for_nodes = for_nodes | given if word == "node" else for_nodes
                for_edges = for_edges | given if word == "edge" else for_edges
                self.attributes |= given if word == "graph" else {}
            elif self._tokens[self._at + 1] == "=":
                key, _, value = self._name(), self._take("="), self._name()
                self.attributes[key] = value
            else:
                mentioned += self._nodes_or_edges(for_nodes, for_edges, depth)
        self._at += 1
        self._spend(2 * len(mentioned) if depth else 0)
        return list(dict.fromkeys(mentioned))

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
            if self._limited and (count := len(self.edges) + len(sources) * len(targets) - 1) > limits.ARROWS.most:
                limits.ARROWS.check(count, "Use a smaller automaton.")
            self.edges += product(sources, targets, [given])
        return list(chain(*groups))

    def _group(self, for_nodes: Attributes, for_edges: Attributes, depth: int) -> list[str]:
        """One end of an edge: a subgraph, or nodes with commas between them."""
        token = self._tokens[self._at]
        if token == "{" or token.lower() == "subgraph":
            self._at += token != "{"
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
