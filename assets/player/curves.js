// The accuracy and margin curves. Plotly draws each once, whole. A curtain hides the part that lies ahead, so that
// scrubbing moves only the curtain.
import { inType, plotly, saveButton, saveChart } from "../common/charts.js";
import { html } from "../common/elements.js";

const MARGIN = { l: 3.1, r: 2.2, t: 0.3, b: 1.5 }; // In units of the type size.
const WAIT_FOR_THE_REST = 400; // Milliseconds. A new experiment comes with one point, and the others soon after.

class Curve {
  constructor(name, ...key) {
    this.value = html("b");
    this.plot = html("div", { class: "plot", role: "img" });
    this.curtain = html("div", { class: "curtain" });
    this.heading = html("p", {}, `${name} `, this.value, html("span", { class: "key" }, ...key), saveButton(() => this.save(name)));
    const box = html("div", { class: "box" }, this.plot, html("div", { class: "inside" }, this.curtain));
    this.element = html("div", { class: `curve ${name.toLowerCase()}-curve` }, this.heading, box);
    new ResizeObserver(() => this.redraw()).observe(box);
  }

  /** Plotly is slow, so the rest of the player is shown first. Until the `delay` is over, the old curve is faded. */
  update(figure, settings, delay) {
    this.element.hidden = !figure;
    this.figure = figure;
    this.settings = settings;
    this.plot.classList.toggle("outdated", delay > 0);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => requestAnimationFrame(() => setTimeout(() => this.redraw())), delay);
  }

  // On the page the heading says what the axes are. A saved chart has to say so itself.
  save(name) {
    const { data, layout, says } = structuredClone(this.figure);
    layout.showlegend = true;
    layout.xaxis.title = { text: "Place on the timeline" };
    layout.yaxis.title = { text: name };
    if (layout.yaxis2) layout.yaxis2.title = { text: "Training strings misplaced" };
    saveChart({ data, layout }, name.toLowerCase(), says, this.settings);
  }

  async redraw() {
    if (!this.figure) return;
    const Plotly = await plotly();
    const { clientWidth: width, clientHeight: height } = this.plot.parentElement;
    const { color, fontSize, fontFamily } = getComputedStyle(this.element);
    this.plot.classList.remove("outdated");
    const drawing = JSON.stringify([this.figure, width, height, color, fontSize]);
    if (!this.figure || !width || drawing === this.drawn) return;
    this.drawn = drawing;

    const { data, says } = structuredClone(this.figure);
    const size = parseFloat(fontSize);
    const layout = { ...inType(this.figure.layout, { color, size, family: fontFamily }), width, height };
    layout.margin = Object.fromEntries(Object.entries(MARGIN).map(([side, ems]) => [side, ems * size]));
    this.curtain.parentElement.style.inset = `${MARGIN.t}em ${MARGIN.r}em ${MARGIN.b}em ${MARGIN.l}em`;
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

  update(data, isNewExperiment) {
    const delay = isNewExperiment && data.isPending ? WAIT_FOR_THE_REST : 0;
    this.length = data.length;
    this.pinned.hidden = !data.charts.accuracy.data.some((trace) => trace.name === "pinned run");
    this.accuracy.update(data.charts.accuracy, data.settings, delay);
    this.margin.update(data.charts.margin, data.settings, delay);
  }

  draw(frame, position) {
    this.element.style.setProperty("--passed", (position + 0.5) / this.length);
    this.majority.title = `Always giving the commoner training label gets ${frame.majority}.`;
    this.margin.value.textContent = frame.margin ?? "none: not separable";
  }
}
