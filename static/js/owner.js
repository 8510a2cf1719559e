// Keeps learners who share a browser apart. Each page names its owner, and drafts are filed under
// that name. Someone with no record yet is the guest, whose drafts pass to a learner only when the
// guest is known to have become that learner.
import { keysUnder, recall, remember } from "./storage.js";

const GUEST = "guest";
const page = document.documentElement.dataset;

export const draftsOf = (owner = page.owner) => `drafts:${owner}:`;

function adoptGuestDrafts(owner) {
  remember("adopter", owner);
  for (const key of keysUnder(draftsOf(GUEST))) {
    const draft = recall(key);
    const own = key.replace(draftsOf(GUEST), draftsOf(owner));
    // A draft that the learner already has stays, and the guest's joins the earlier versions.
    const isClash = own.endsWith(":code") && recall(own) !== null;
    remember(key, null);
    remember(isClash ? own.replace(/code$/, `earlier:${Date.now()}`) : own, draft);
  }
}

/** Version 0.1 kept bare text under no name. It goes to whoever has the browser now. */
function adoptUnnamedDrafts() {
  for (const key of keysUnder("draft:")) {
    const draft = JSON.stringify({ text: recall(key), at: Date.now() });
    const own = key.replace("draft:", draftsOf()).replace(/replaced$/, "earlier:0");
    remember(key, null);
    remember(own, draft);
  }
}

/** Records whose the page now is. `isSamePerson` says that they were the guest until now. */
export function setOwner(owner, isSamePerson) {
  if (isSamePerson && owner !== GUEST && recall("owner") === GUEST) adoptGuestDrafts(owner);
  page.owner = owner;
  remember("owner", owner);
}

function followOtherTabs({ key, newValue }) {
  if (key !== "owner" || !newValue || newValue === page.owner) return;
  if (page.owner !== GUEST || newValue !== recall("adopter")) return location.reload();
  page.owner = newValue;
  dispatchEvent(new Event("adopted"));
}

/** Acts on what a form says of the drafts: that they go, or that they are the sender's. */
function onSubmit({ target: form }) {
  if (form.matches("[data-forgets-drafts]")) {
    const drafts = [...keysUnder(draftsOf()), ...keysUnder(draftsOf(GUEST))];
    for (const key of [...drafts, "adopter"]) remember(key, null);
  }
  remember("bringing", form.querySelector("[data-brings-drafts]:checked") ? "yes" : null);
}

if (page.owner) {
  setOwner(page.owner, "posted" in page || recall("bringing") !== null);
  remember("bringing", null);
  adoptUnnamedDrafts();
  addEventListener("storage", followOtherTabs);
  document.addEventListener("submit", onSubmit);
  const hasGuestDrafts = page.owner === GUEST && keysUnder(draftsOf()).length > 0;
  for (const question of document.querySelectorAll(".guest-drafts")) question.hidden = !hasGuestDrafts;
}
