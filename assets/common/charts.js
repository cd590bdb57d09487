// Loading Plotly, drawing a chart with it, and saving a chart as SVG.
import { html } from "./elements.js";

const GRID = "rgba(138,143,156,0.25)";
const CLEAR = "rgba(0,0,0,0)";
const SAVED = { width: 900, height: 480, letters: 130, line: 17 };

let announceAddress;
const address = new Promise((resolve) => (announceAddress = resolve));
let loading = null;

/** Say where Plotly's script is, relative to the page. */
export function findPlotlyAt(relative) {
  const [pageLoad] = performance.getEntriesByType("navigation");
  announceAddress(new URL(relative, pageLoad.name));
}

/** Plotly's script is large, so it is fetched only by a page with charts. An exported page has it already. */
export function plotly() {
  if (window.Plotly) return Promise.resolve(window.Plotly);
  loading ??= address.then(
    (src) => new Promise((loaded) => document.head.append(html("script", { src, load: () => loaded(window.Plotly) }))),
  );
  return loading;
}

/** A copy of a figure's layout, with all its text in one `font`, on a clear background. */
export function inType(layout, font) {
  const styled = { ...structuredClone(layout), font, paper_bgcolor: CLEAR, plot_bgcolor: CLEAR };
  delete styled.template;
  styled.legend = { ...styled.legend, font };
  for (const [name, axis] of Object.entries(styled)) {
    if (!name.includes("axis") || name.startsWith("color")) continue;
    Object.assign(axis, { tickfont: { ...font, size: 0.88 * font.size }, gridcolor: GRID });
    axis.title = { ...axis.title, font };
  }
  return styled;
}

/** A chart that fills its `box`, and is drawn again only when the figure or the box changes. */
export class Plot {
  /** Called with the `index` and the `customdata` of a point that is clicked. */
  onPick = null;

  /** The figure's own size of type is used, or else this `typeScale` times that of the text around it. */
  constructor(typeScale = null) {
    this.typeScale = typeScale;
    this.plot = html("div", { class: "plot", role: "img" });
    this.box = html("div", { class: "plot-box" }, this.plot);
    new ResizeObserver(() => this.draw()).observe(this.box);
  }

  show(figure, says) {
    this.figure = figure;
    this.plot.setAttribute("aria-label", says);
    this.draw();
  }

  async draw() {
    const Plotly = await plotly();
    const { width, height } = this.box.getBoundingClientRect();
    if (!this.figure || !width || !height) return;
    const { color, fontSize, fontFamily } = getComputedStyle(this.box);
    const size = this.typeScale ? this.typeScale * parseFloat(fontSize) : this.figure.layout.font.size;
    const layout = { ...inType(this.figure.layout, { color, size, family: fontFamily }), width, height };
    const drawing = JSON.stringify([this.figure.data, layout]);
    if (drawing === this.drawn) return;
    const isFirst = !this.drawn;
    this.drawn = drawing;
    Plotly.react(this.plot, structuredClone(this.figure.data), layout, { displayModeBar: false });
    if (isFirst) {
      this.plot.on("plotly_click", ({ points: [point] }) => {
        this.onPick?.({ index: point.pointIndex, customdata: point.customdata });
      });
    }
  }

  /** Free what Plotly holds for it. */
  remove() {
    window.Plotly?.purge(this.plot);
    this.drawn = this.figure = null;
  }
}

/** A text as lines that fit under a saved chart. Plotly reads some HTML in any text, so that is escaped. */
function wrapped(text) {
  const lines = text.match(new RegExp(`\\S.{0,${SAVED.letters}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.map((line) => line.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
}

/** Save a figure as SVG, in black on white, with its sentence and its settings under it. */
export async function saveChart({ data, layout }, name, ...caption) {
  const Plotly = await plotly();
  const lines = caption.flatMap(wrapped);
  const font = { color: "#222", size: 14, family: "Helvetica, Arial, sans-serif" };
  const saved = { ...inType(layout, font), paper_bgcolor: "white" };
  saved.margin = { l: 70, r: 50, t: 50, b: 75 + SAVED.line * lines.length };
  const under = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "top", yshift: -60 };
  const note = { ...under, text: lines.join("<br>"), align: "left", showarrow: false, font: { ...font, size: 12 } };
  saved.annotations = [...(saved.annotations ?? []), note];
  const size = { width: SAVED.width, height: SAVED.height + SAVED.line * lines.length };
  await Plotly.downloadImage({ data, layout: saved }, { format: "svg", filename: `regkern-${name}`, ...size });
}

export function saveButton(save) {
  return html("button", { class: "save-chart", title: "Save this chart as SVG, with its settings", click: save }, "SVG");
}
