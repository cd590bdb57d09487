// A figure's blocks as elements: text, diagrams, charts, Learn's player, and rows of them.
import { Plot, saveButton, saveChart } from "../common/charts.js";
import { html } from "../common/elements.js";
import showPlayer from "../player/main.js";

/** An element that holds markup which the server wrote: figures/wording.py has made any visitor's text safe. */
export function markup(className, text) {
  const element = html("div", { class: className });
  element.innerHTML = text;
  return element;
}

function chart({ figure, says }, settings) {
  const plot = new Plot(0.85);
  plot.show(figure, says);
  const save = saveButton(() => saveChart(figure, "chart", says, settings));
  return html("div", { class: "chart" }, plot.box, html("div", { class: "text" }, html("p", { class: "says" }, says, " ", save)));
}

function player({ data }) {
  const parentElement = html("div", { class: "film" });
  showPlayer({ data, parentElement });
  return parentElement;
}

/** `settings` names the settings behind the figure, for the caption of a saved chart. */
export function elementOf(block, settings) {
  if (block.kind === "chart") return chart(block, settings);
  if (block.kind === "player") return player(block);
  if (block.kind === "row") {
    const column = (blocks) => html("div", { class: "column" }, ...blocks.map((inner) => elementOf(inner, settings)));
    return html("div", { class: "row" }, ...block.columns.map(column));
  }
  return markup(block.html.startsWith('<div class="diagram"') ? "drawing" : "text", block.html);
}
