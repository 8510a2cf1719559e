// One learner's drafts for one problem: the text of each field, and earlier versions of the code.
// Each is {text, at}. Every version has a key of its own, so no tab can overwrite another's.
import { draftsOf } from "./owner.js";
import { keysUnder, recall, remember } from "./storage.js";

const EARLIER = "earlier:";

export const draftKey = (name) => `${draftsOf()}${location.pathname}:${name}`;

const read = (key) => JSON.parse(recall(key));

/** When storage is full, the oldest earlier versions make room for what is being typed now. */
function write(key, draft) {
  const value = JSON.stringify(draft);
  if (remember(key, value)) return true;
  const versions = keysUnder(draftsOf()).filter((other) => other.includes(`:${EARLIER}`));
  for (const old of versions.sort((a, b) => read(a).at - read(b).at)) {
    remember(old, null);
    if (remember(key, value)) return true;
  }
  return false;
}

// What this tab last saved of each field, and under which key.
const saved = new Map();

export const recallDraft = (name) => read(draftKey(name));

export function saveDraft(name, text, at = Date.now()) {
  saved.set(name, { key: draftKey(name), text, at });
  return write(draftKey(name), { text, at });
}

// Tabs see each other's writes late, so the one that adopted the guest's drafts may have missed
// what was typed here last. The code that it replaces may be the learner's own, so that is kept.
addEventListener("adopted", () => {
  for (const [name, { key, text, at }] of saved) {
    remember(key, null);
    const stored = recallDraft(name);
    if (stored && stored.at > at) continue;
    if (name === "code" && stored && stored.text !== text) keepVersion(stored.text);
    saveDraft(name, text, at);
  }
});

/** The earlier versions, in the order in which Undo brings them back. */
export function earlierVersions() {
  const versions = keysUnder(draftKey(EARLIER)).map((key) => ({ turn: 0, ...read(key), key }));
  return versions.sort((a, b) => b.turn - a.turn);
}

/** Keeps this code as the version that Undo brings back next, or else last. */
export function keepVersion(text, { last = false } = {}) {
  const versions = earlierVersions();
  const turns = [0, ...versions.map(({ turn }) => turn)];
  const turn = last ? Math.min(...turns) - 1 : Math.max(...turns) + 1;
  const fresh = { key: draftKey(EARLIER + Math.random().toString(36).slice(2)), at: Date.now() };
  const { key, at } = versions.find((version) => version.text === text) ?? fresh;
  return write(key, { text, at, turn });
}
