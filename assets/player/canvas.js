// Painting a portrait: one row for each length, and one cell for each string.

const IN = "43 131 224";
const OUT = "224 120 0";
const REJECTED_HEIGHT = 0.62; // Rejected strings are lower as well as orange, for those who see no colour.

const waiting = new Map(); // For each canvas, how it is to be painted.

/**
 * Paint the `rows` on a canvas. `cell(index)` describes a string as {isIn, strength, isMistake}, or is null to leave
 * it blank. The string `marked` gets a ring.
 *
 * It happens once the caller is done: measuring a canvas after each change would lay the page out again each time.
 */
export function paint(canvas, rows, cell, marked = null) {
  if (!waiting.size) queueMicrotask(paintAll);
  waiting.set(canvas, [rows, cell, marked]);
}

function paintAll() {
  const measured = [...waiting].map(([canvas, job]) => [canvas, measure(canvas), ...job]);
  waiting.clear();
  for (const job of measured) paintNow(...job);
}

function measure(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  return { width, height, ink: getComputedStyle(canvas).color };
}

function paintNow(canvas, { width, height, ink }, rows, cell, marked) {
  const scale = devicePixelRatio;
  Object.assign(canvas, { width, height });
  if (!width || !height) return;
  const pen = canvas.getContext("2d");
  const rowHeight = height / rows.length;
  const gap = rowHeight > 6 * scale ? Math.round(scale) : 0;
  const mistakes = [];
  let ring = null;

  let index = 0;
  rows.forEach(({ count }, row) => {
    const top = Math.round(row * rowHeight);
    const tall = Math.round((row + 1) * rowHeight) - top - gap;
    for (let place = 0; place < count; place++, index++) {
      const left = Math.round((place * width) / count);
      const wide = Math.max(Math.round(((place + 1) * width) / count) - left, 1);
      const centre = [left + wide / 2, top + tall / 2];
      if (index === marked) ring = centre;
      const look = cell(index);
      if (!look) continue;
      const own = look.isIn || !gap ? tall : Math.round(tall * REJECTED_HEIGHT);
      pen.fillStyle = `rgb(${look.isIn ? IN : OUT} / ${look.strength ?? 1})`;
      pen.fillRect(left, top + tall - own, wide > 7 * scale ? wide - gap : wide, own);
      if (look.isMistake) mistakes.push(centre);
    }
  });

  pen.fillStyle = pen.strokeStyle = ink;
  const size = Math.max(Math.min(rowHeight * 0.22, 5 * scale), 1.7 * scale);
  for (const [x, y] of mistakes) {
    pen.beginPath();
    pen.arc(x, y, size, 0, 2 * Math.PI);
    pen.fill();
  }
  if (ring) {
    pen.lineWidth = 1.5 * scale;
    pen.beginPath();
    pen.arc(...ring, Math.min(Math.max(rowHeight * 0.6, 5 * scale), 10 * scale), 0, 2 * Math.PI);
    pen.stroke();
  }
}

/** The number of the string that a pointer event is over. */
export function stringUnder(event, rows) {
  const box = event.currentTarget.getBoundingClientRect();
  const within = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
  const row = within((event.clientY - box.top) / box.height, rows.length);
  const before = rows.slice(0, row).reduce((sum, { count }) => sum + count, 0);
  return before + within((event.clientX - box.left) / box.width, rows[row].count);
}
