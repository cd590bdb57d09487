// Making elements. Text goes in as text nodes only, so a name or a label is never read as markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Give `element` its attributes and children. An attribute whose value is a function listens for that event. */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/** An HTML element, as in `html("p", { class: "hint", click: close }, "Some text")`. */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** An SVG element, as in `svg("circle", { r: 26 })`. */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

/** A button. `title` is its tooltip, and `name` is what a screen reader says if the text is only a sign. */
export function button(text, title, click, name = text) {
  return html("button", { title, click, "aria-label": name }, text);
}

/** A box for one line of text, which the browser does not correct or complete. */
export function textBox(attributes) {
  return html("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
}

/** Buttons joined into one bar. */
export function group(...buttons) {
  return html("div", { class: "group" }, ...buttons);
}
