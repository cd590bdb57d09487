// The accuracy and margin curves. Plotly draws each once, whole. A curtain hides the part that lies ahead, so that
// scrubbing moves only the curtain.
import { html } from "../common/elements.js";

const MARGIN = { l: 3.1, r: 2.2, t: 0.3, b: 1.5 }; // In units of the type size.

let loading = null;

/** Plotly's script is large, so the rest of the player does not wait for it. An exported page has it already. */
function plotly(address) {
  if (window.Plotly) return Promise.resolve(window.Plotly);
  loading ??= new Promise((resolve) => {
    const [pageLoad] = performance.getEntriesByType("navigation");
    document.head.append(html("script", { src: new URL(address, pageLoad.name), load: () => resolve(window.Plotly) }));
  });
  return loading;
}

class Curve {
  constructor(name, ...key) {
    this.value = html("b");
    this.plot = html("div", { class: "plot", role: "img" });
    this.curtain = html("div", { class: "curtain" });
    this.heading = html("p", {}, `${name} `, this.value, html("span", { class: "key" }, ...key));
    const box = html("div", { class: "box" }, this.plot, html("div", { class: "inside" }, this.curtain));
    this.element = html("div", { class: `curve ${name.toLowerCase()}-curve` }, this.heading, box);
    new ResizeObserver(() => this.redraw()).observe(box);
  }

  update(figure, address) {
    this.element.hidden = !figure;
    this.figure = figure;
    this.address = address;
    this.redraw();
  }

  async redraw() {
    if (!this.figure) return;
    const Plotly = await plotly(this.address);
    const { clientWidth: width, clientHeight: height } = this.plot.parentElement;
    const { color, fontSize, fontFamily } = getComputedStyle(this.element);
    const drawing = JSON.stringify([this.figure, width, height, color, fontSize]);
    if (!this.figure || !width || drawing === this.drawn) return;
    this.drawn = drawing;

    const { data, layout, says } = structuredClone(this.figure);
    const size = parseFloat(fontSize);
    layout.margin = Object.fromEntries(Object.entries(MARGIN).map(([side, ems]) => [side, ems * size]));
    this.curtain.parentElement.style.inset = `${MARGIN.t}em ${MARGIN.r}em ${MARGIN.b}em ${MARGIN.l}em`;
    for (const axis of [layout.xaxis, layout.yaxis, layout.yaxis2 ?? {}]) {
      Object.assign(axis, { tickfont: { size: 0.85 * size }, gridcolor: "rgba(138,143,156,0.25)" });
    }
    const clear = "rgba(0,0,0,0)";
    Object.assign(layout, { width, height, font: { color, family: fontFamily }, paper_bgcolor: clear, plot_bgcolor: clear });
    delete layout.template;
    this.plot.setAttribute("aria-label", says);
    Plotly.react(this.plot, data, layout, { displayModeBar: false });
  }
}

const key = (kind, text) => html("span", { class: kind }, text);

export class Curves {
  constructor() {
    this.pinned = key("pinned", "pinned");
    this.majority = key("majority", "commoner answer");
    this.accuracy = new Curve("Accuracy", key("test", "test"), key("train", "training"), this.majority, this.pinned);
    this.margin = new Curve("Margin", key("misplaced", "strings misplaced"));
    this.margin.heading.title = "The room between the two classes of training strings. Where there is none, the bars count the strings on the wrong side.";
    this.element = html("section", { class: "curves" }, this.accuracy.element, this.margin.element);
  }

  update(data) {
    this.length = data.length;
    this.pinned.hidden = !data.charts.accuracy.data.some((trace) => trace.name === "pinned run");
    this.accuracy.update(data.charts.accuracy, data.plotly);
    this.margin.update(data.charts.margin, data.plotly);
  }

  draw(frame, position) {
    this.element.style.setProperty("--passed", (position + 0.5) / this.length);
    this.majority.title = `Always giving the commoner training label gets ${frame.majority}.`;
    this.margin.value.textContent = frame.margin ?? "none: not separable";
  }
}
