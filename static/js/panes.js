// Lets the dividers between panes be dragged, or moved with the arrow keys. Each sets a CSS variable.
import { recall, remember } from "./storage.js";

const [LEAST, MOST, STEP] = [15, 85, 5];
const DIRECTIONS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The divider sets the size of `pane`, as a percentage of the room that it shares with `other`. */
export function makeDraggable(divider, pane, other) {
  const [start, size, pointer] =
    divider.ariaOrientation === "vertical" ? ["left", "width", "clientX"] : ["top", "height", "clientY"];
  const box = (element) => element.getBoundingClientRect();
  const share = (pixels) => (100 * pixels) / (box(pane)[size] + box(other())[size]);

  function resize(percent) {
    divider.ariaValueNow = Math.round(Math.min(MOST, Math.max(LEAST, percent)));
    document.documentElement.style.setProperty(`--${divider.id}`, divider.ariaValueNow);
    remember(divider.id, divider.ariaValueNow);
  }

  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", (event) => {
    if (divider.hasPointerCapture(event.pointerId)) resize(share(event[pointer] - box(pane)[start]));
  });
  divider.addEventListener("keydown", (event) => {
    if (!(event.key in DIRECTIONS)) return;
    event.preventDefault();
    resize(share(box(pane)[size]) + STEP * DIRECTIONS[event.key]);
  });
  if (recall(divider.id)) resize(Number(recall(divider.id)));
}
