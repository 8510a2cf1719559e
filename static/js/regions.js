// Puts parts of a reply in place on the page, with care for focus and screen readers.
import { typeset } from "./maths.js";
import { announce, localiseTimes } from "./site.js";

export function replaceRegion(fresh) {
  const old = document.getElementById(fresh.id);
  if (!old) return;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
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
  region[region.id === "result" ? "prepend" : "append"](notice);
  notice.scrollIntoView({ block: "nearest" });
  announce(message);
}

/** Updates the parts that change with progress, apart from one that the learner is using. */
export function followProgress(page) {
  for (const fresh of page.querySelectorAll("[data-follows-progress]")) {
    if (!document.getElementById(fresh.id).contains(document.activeElement)) replaceRegion(fresh);
  }
}
