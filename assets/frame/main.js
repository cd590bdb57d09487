// What every page needs in the browser. Streamlit calls this again for new data, so most is set up only once.
import { findPlotlyAt, plotly, saveChart } from "../common/charts.js";
import { Fitter } from "./fit.js";
import { enlargeDiagramsOnClick } from "./zoom.js";

const SAME_CLICK = 1000; // Milliseconds.
const A_FIRST_LOOK = 300; // Plotly takes a second to load. After this long it does so, while the visitor reads.

// Streamlit records a change of page and its settings one after the other, so Back would take two presses.
// An address with no settings is therefore replaced, and so is one that only waited for its page.
function keepOneHistoryEntryForEachView() {
  const pushState = history.pushState.bind(history);
  let lastPush = -Infinity;
  history.pushState = (state, title, address) => {
    const next = new URL(address, location.href);
    const followsItsSettings = next.search === location.search && performance.now() - lastPush < SAME_CLICK;
    lastPush = performance.now();
    if (!location.search || followsItsSettings) history.replaceState(state, title, address);
    else pushState(state, title, address);
  };
}

// The buttons are made by pages/ui/widgets/plots.py.
function saveChartsOnClick() {
  document.addEventListener("click", ({ target }) => {
    const { chart, says, settings } = target.closest?.("button[data-chart]")?.dataset ?? {};
    const plot = chart && document.querySelector(`.st-key-chart-${CSS.escape(chart)} .js-plotly-plot`);
    if (plot) saveChart(plot, chart, says, settings);
  });
}

let fitter = null;

export default function ({ data }) {
  if (!fitter) {
    fitter = new Fitter();
    findPlotlyAt(data.plotly);
    keepOneHistoryEntryForEachView();
    enlargeDiagramsOnClick();
    saveChartsOnClick();
  }
  fitter.turn(data.isPresenting);
  if (data.hasCharts) setTimeout(plotly, A_FIRST_LOOK);
}
