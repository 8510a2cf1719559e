// What every page shares: the theme switch, copy buttons, local times, announcements and Back.
import "./owner.js";
import { remember } from "./storage.js";

const root = document.documentElement;
const localTime = new Intl.DateTimeFormat(root.lang, { dateStyle: "medium", timeStyle: "short" });

/** Has screen readers say the text, even when it is the same as last time. */
export function announce(text) {
  const line = document.createElement("span");
  line.textContent = text.replace(/\s+/g, " ").trim();
  document.getElementById("announcer").replaceChildren(line);
}

export function localiseTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    time.textContent = localTime.format(new Date(time.dateTime));
  }
}

export async function parseReply(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function setUpThemeSwitch(button) {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches);
  button.ariaPressed = isDark();
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    button.ariaPressed = isDark();
    remember("theme", root.dataset.theme);
  });
}

async function copy(button) {
  await navigator.clipboard.writeText(button.dataset.copy);
  button.textContent = "Copied";
  announce("Copied.");
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

setUpThemeSwitch(document.getElementById("theme"));
localiseTimes(document);
// Browsers offer the clipboard only on HTTPS and localhost.
root.classList.toggle("no-clipboard", !navigator.clipboard);
document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));
// The second click of a double click can land on the page or the button that the first one brought.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.type === "submit") event.preventDefault();
});
// Back can bring a page out of the browser's memory, with old progress or another person's work.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || "kept" in root.dataset) return;
  document.body.hidden = true;
  location.reload();
});
// Some browsers let a course's frame keep cookies but nothing else, so drafts would be lost.
if (top !== self && document.getElementById("code") && !remember("probe", null)) import("./window.js");
