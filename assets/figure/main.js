// Text, tables and diagrams as one element of the page. pages/ui/widgets/blocks.py is the other half.
import { html } from "../common/elements.js";

const shown = new WeakMap(); // For each block's element, the markup in it.

/** Make the children of `parent` show these `blocks`. One that has not changed is left as it is. */
function fill(parent, blocks) {
  blocks.forEach((block, place) => {
    let element = parent.children[place];
    if (element?.className !== `of-${block.kind}`) {
      const fresh = html("div", { class: `of-${block.kind}` });
      if (element) element.replaceWith(fresh);
      else parent.append(fresh);
      element = fresh;
    }
    if (block.kind === "row") fill(element, block.columns.map((blocks) => ({ kind: "column", blocks })));
    else if (block.kind === "column") fill(element, block.blocks);
    else if (shown.get(element) !== block.html) {
      shown.set(element, block.html);
      element.innerHTML = block.html; // The server wrote it: figures/wording.py has made any visitor's text safe.
    }
  });
  while (parent.children.length > blocks.length) parent.lastChild.remove();
}

export default function ({ data, parentElement }) {
  if (!parentElement.querySelector(".blocks")) parentElement.append(html("div", { class: "blocks" }));
  fill(parentElement.querySelector(".blocks"), data);
}
