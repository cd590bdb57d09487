// The visitor's own lesson, as the text of its file. pages/ui/widgets/my_lesson.py is the other half.

const LESSON = "regkern.lesson";
const LAST_ORDER = "regkern.lesson.order"; // Kept for this tab, so that no order is carried out twice.

let report = () => {};
addEventListener("storage", (event) => event.key === LESSON && report()); // Another tab has changed it.

export default function ({ data, setStateValue }) {
  const { order, known, empty } = data;
  const stored = () => localStorage.getItem(LESSON) || empty;
  if (order && order.stamp !== sessionStorage.getItem(LAST_ORDER)) {
    localStorage.setItem(LESSON, order.replace ?? stored() + order.append);
    sessionStorage.setItem(LAST_ORDER, order.stamp);
  }
  report = () => {
    if (stored() !== known) setStateValue("report", { text: stored(), stamp: order?.stamp ?? null, at: Date.now() });
  };
  report();
}
