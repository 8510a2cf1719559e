// Ties the problem form's fields to their drafts. What is typed is saved at once and appears in
// every other tab. Code that is about to be replaced, by whatever means, is first kept as a version.
import { draftKey, earlierVersions, keepVersion, recallDraft, saveDraft } from "./drafts.js";
import { createEditor } from "./editor.js";
import { announce, localiseTimes } from "./site.js";

// An edit that deletes this many characters at once, such as a paste over everything, is kept too.
const LARGE_DELETION = 60;

const byId = (id) => document.getElementById(id);
const form = byId("work");
const code = byId("code");
const starter = byId("reset").value.slice("load:".length);

// The code's draft as this tab last saw it. A tab that was asleep has missed what others wrote.
let seenDraft = null;

function keep(text, options) {
  if (text.trim() && text !== starter) keepVersion(text, options);
}

function saveCode() {
  const stored = recallDraft("code")?.text ?? null;
  if (stored !== null && stored !== seenDraft && stored !== code.value) keep(stored);
  const isSaved = saveDraft("code", code.value);
  if (isSaved) seenDraft = code.value;
  return isSaved;
}

function onEdit(deletedCharacters, textBefore) {
  if (deletedCharacters >= LARGE_DELETION) keep(textBefore);
  byId("draft").textContent = saveCode() ? "Draft saved" : "Draft not saved";
  showVersions();
}

/** Chooses between the draft and the code that the page came with, and keeps the other in reach. */
function chooseCode() {
  const draft = recallDraft("code");
  const { submission, submittedAt } = form.dataset;
  const isTyped = "posted" in document.documentElement.dataset || code.value !== code.defaultValue;
  const isFromElsewhere = submission && submission !== recallDraft("submission")?.text;
  if (submission) noteSubmission(submission);
  if (draft && draft.text !== code.value) {
    if (isTyped) byId("notice-typed").hidden = false;
    else if (isFromElsewhere && Date.parse(submittedAt) > draft.at) byId("notice-newer").hidden = false;
    else {
      byId("notice-older").hidden = !isFromElsewhere;
      code.value = seenDraft = draft.text;
      return;
    }
  }
  if (draft || isTyped) saveCode();
}

function chooseOtherField(field) {
  const isPosted = "posted" in document.documentElement.dataset && field.value;
  if (isPosted || field.value !== field.defaultValue) saveDraft(field.name, field.value);
  else field.value = recallDraft(field.name)?.text ?? field.value;
}

const otherFields = () => form.querySelectorAll("textarea:not(#code)");

function catchUp() {
  const draft = recallDraft("code");
  if (draft && draft.text !== seenDraft) {
    if (seenDraft !== null && code.value !== seenDraft) keep(code.value);
    editor.show((seenDraft = draft.text));
  }
  for (const field of otherFields()) {
    const text = recallDraft(field.name)?.text ?? field.value;
    if (text !== field.value) field.value = text;
  }
  showVersions();
}

const otherVersions = () => earlierVersions().filter(({ text }) => text !== code.value);

function versionRow({ text, at }) {
  const row = byId("version").content.cloneNode(true);
  row.querySelector("time").dateTime = new Date(at).toISOString();
  row.querySelector("code").textContent = text;
  row.querySelector("button").value = `load:${text}`;
  localiseTimes(row);
  return row;
}

let listed = "";

function showVersions() {
  const versions = otherVersions().sort((a, b) => b.at - a.at);
  const keys = versions.map(({ key }) => key).join();
  byId("undo").hidden = byId("versions").hidden = !versions.length;
  if (keys !== listed) byId("version-list").replaceChildren(...versions.map(versionRow));
  listed = keys;
}

function replaceCode(text) {
  editor.show(text);
  saveCode();
  showVersions();
  for (const notice of form.querySelectorAll(".draft-notice")) notice.hidden = true;
  byId("code-title").scrollIntoView({ block: "nearest" });
  announce("The code was replaced. Undo brings it back.");
}

/** Puts other code in the editor, for Reset and Restore. */
export function load(text) {
  if (text === code.value) return;
  keep(code.value);
  replaceCode(text);
}

/** Goes one version back. The present code goes to the end of the line, so Undo reaches it again. */
export function undo() {
  const [version] = otherVersions();
  if (!version) return;
  keep(code.value, { last: true });
  keepVersion(version.text, { last: true });
  replaceCode(version.text);
}

/** Notes the latest submission that this browser knows of, to recognise one from another device. */
export const noteSubmission = (id) => saveDraft("submission", id);

// Otherwise Back could refill the fields with what an earlier learner typed.
form.autocomplete = "off";
chooseCode();
otherFields().forEach(chooseOtherField);
export const editor = createEditor(code, onEdit);
showVersions();

form.addEventListener("input", ({ target }) => target.matches("textarea") && saveDraft(target.name, target.value));
addEventListener("storage", ({ key }) => key?.startsWith(draftKey("")) && catchUp());
document.addEventListener("visibilitychange", catchUp);
