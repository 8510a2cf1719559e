// What every page shares: the theme switch, copy buttons, local times and announcements.
import { forgetDrafts, remember } from "./storage.js";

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
for (const form of document.querySelectorAll("[data-forgets-drafts]")) {
  form.addEventListener("submit", forgetDrafts);
}
