"""Reading a page that was rendered without a browser."""

import json


def data_of(component):
    """We give a component its data as JSON text, and Streamlit sends that text as JSON."""
    return json.loads(json.loads(component.json))


def components(app, name):
    """The data of each of our components called `name`."""
    found = [element.proto for element in app.get("bidi_component")]
    return [data_of(proto) for proto in found if proto.component_name == f"regkern_{name}"]


def _markup_of(blocks):
    for block in blocks:
        if block["kind"] == "row":
            for column in block["columns"]:
                yield from _markup_of(column)
        else:
            yield block["html"]


def markup(app):
    """All the HTML that a page shows, whether Streamlit draws it or our own component does."""
    ours = [html for blocks in components(app, "figure") for html in _markup_of(blocks)]
    return " ".join([*(element.proto.body for element in app.get("html")), *ours])
