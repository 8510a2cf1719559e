// Puts parts of a reply in place on the page, with care for focus and screen readers.
import { typeset } from "./maths.js";
import { announce, localiseTimes } from "./site.js";

/** What the learner has typed, selected, opened and focused in the old region carries over. */
export function replaceRegion(fresh) {
  const old = document.getElementById(fresh.id);
  if (!old) return;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  for (const field of fresh.querySelectorAll("textarea")) {
    const { value, selectionStart, selectionEnd } = document.getElementById(field.id);
    field.value = value;
    field.setSelectionRange(selectionStart, selectionEnd);
  }
  for (const { id } of old.querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  old.replaceWith(fresh);
  typeset(fresh);
  localiseTimes(fresh);
  if (!focused) return;
  const isSame = (control) => control.name === focused.name && control.value === focused.value;
  const twin = [...fresh.querySelectorAll("[name]")].find(isSame);
  (twin?.checkVisibility() ? twin : fresh).focus({ preventScroll: true });
}

export function announceRegion(region) {
  const spoken = [...region.querySelectorAll("[data-announce]")].map((part) => {
    const copy = part.cloneNode(true);
    for (const unspoken of copy.querySelectorAll(".katex-html, annotation, button")) unspoken.remove();
    return copy.textContent;
  });
  announce(spoken.join(" "));
}

export function showTrouble(region, message) {
  const notice = document.getElementById("trouble").content.firstElementChild.cloneNode(true);
  notice.querySelector("p").textContent = message;
  region.querySelector(".trouble")?.remove();
  region[region.closest("#result") ? "prepend" : "append"](notice);
  notice.scrollIntoView({ block: "nearest" });
  announce(message);
}

/** Updates the parts that change with progress. */
export function followProgress(page) {
  page.querySelectorAll("[data-follows-progress]").forEach(replaceRegion);
}
