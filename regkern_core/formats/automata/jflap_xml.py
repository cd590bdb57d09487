"""The XML of a JFLAP file, parsed safely and in little memory."""

from sys import intern
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ExpatError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from regkern_core.errors import InputError
from regkern_core.formats.source import Source

_CHUNK = 2**20  # Bytes parsed at a time.


class Transition(NamedTuple):
    """The ids of two states, and the text that is read between them."""

    source: str
    target: str
    read: str


def parse(source: Source) -> tuple[Element, list[Transition]]:
    """The root element, and the transitions of JFLAP 7 that were in it.

    A large file is nearly all transitions. They are taken out of the tree as they come, and so need far less memory.
    """
    # An editor that saves as UTF-16 leaves the declaration saying UTF-8. Any other encoding is as the XML declares.
    encoding = "utf-16" if source.encoding.startswith("utf-16") else None
    # These are defusedxml's guards, with its Python callbacks replaced by the far quicker ones of the C tree builder.
    parser = DefusedXMLParser(forbid_dtd=True, encoding=encoding).parser
    tree = TreeBuilder()
    parser.ordered_attributes = False
    parser.StartElementHandler = tree.start
    parser.EndElementHandler = tree.end
    parser.CharacterDataHandler = tree.data
    parser.DefaultHandlerExpand = parser.CommentHandler = parser.ProcessingInstructionHandler = None

    holder = tree.start("file", {})
    transitions: list[Transition] = []
    data = source.data.lstrip()
    try:
        for start in range(0, len(data), _CHUNK):
            is_last = start + _CHUNK >= len(data)
            parser.Parse(data[start : start + _CHUNK], is_last)
            for parent in holder.findall("*") + holder.findall("*/automaton"):
                transitions += _take_transitions(parent, is_last)
    except DefusedXmlException:
        raise InputError("The file has a DOCTYPE or entities, which JFLAP never writes. Remove them.") from None
    except (ExpatError, LookupError, ValueError) as error:
        raise InputError(f"The file's XML is damaged ({str(error)[:100]}). Save it again from JFLAP.") from None
    return holder[0], transitions


def _take_transitions(parent: Element, is_finished: bool) -> list[Transition]:
    """Remove the transitions from `parent`. Until it is finished, its last child may be only half read."""
    end = len(parent) if is_finished else len(parent) - 1
    children = parent[:end]
    parent[:end] = [child for child in children if child.tag != "transition"]
    return [
        Transition(_id(child, "from"), _id(child, "to"), intern(child.findtext("read", "")))
        for child in children
        if child.tag == "transition"
    ]


def _id(transition: Element, tag: str) -> str:
    return intern(transition.findtext(tag, "").strip())
