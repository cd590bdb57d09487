// A chart on a page. pages/ui/widgets/plots.py is the other half.
import { Plot } from "../common/charts.js";

const plots = new WeakMap();

export default function ({ data, parentElement, setTriggerValue }) {
  if (!plots.has(parentElement)) plots.set(parentElement, new Plot());
  const plot = plots.get(parentElement);
  if (!parentElement.contains(plot.box)) parentElement.append(plot.box);
  plot.box.style.height = `${data.figure.layout.height}px`;
  plot.onPick = data.canPick ? (point) => setTriggerValue("point", point) : null;
  plot.show(data.figure, data.says);
  return () => plot.remove();
}
