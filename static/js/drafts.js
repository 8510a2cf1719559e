// Keeps whatever is typed into the form, so that it survives a reload or a server that is down.
import { recall, remember } from "./storage.js";

const key = (name) => `draft:${location.pathname}:${name}`;

export const recallDraft = (name) => recall(key(name));
export const saveDraft = (name, text) => remember(key(name), text);

export function keepDrafts(form, status) {
  for (const field of form.querySelectorAll("textarea")) {
    // What was posted or typed before this script arrived is newer than any draft.
    const isNewer = "posted" in form.dataset || field.value !== field.defaultValue;
    if (isNewer) saveDraft(field.name, field.value);
    else field.value = recallDraft(field.name) ?? field.value;
  }
  form.addEventListener("input", ({ target }) => {
    if (!target.name) return;
    const saved = saveDraft(target.name, target.value);
    if (target.name === "code") status.textContent = saved ? "Draft saved" : "Draft not saved";
  });
}
