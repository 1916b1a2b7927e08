// State calls `redraw` when it has changed, and knows nothing more of the page.

let draw = () => {};
let isDue = false;

/** @param {() => void} listener */
export function onRedraw(listener) {
  draw = listener;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}
