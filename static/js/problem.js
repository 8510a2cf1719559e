// Makes the problem page's form answer in place. Every button also works without this script.
import { keepDrafts, recallDraft, saveDraft } from "./drafts.js";
import { createEditor } from "./editor.js";
import { typeset } from "./maths.js";
import { announceRegion, followProgress, replaceRegion, showTrouble } from "./regions.js";
import { Refusal, post } from "./requests.js";
import { followReading } from "./sections.js";
import { announce } from "./site.js";

const PREVIEW_DELAY_MS = 120;

const byId = (id) => document.getElementById(id);
const form = byId("work");

const pending = new Map();

/** Runs one task for each purpose: a newer one cancels the older, whose answer would be stale. */
async function latest(purpose, task, onRefusal = () => {}) {
  pending.get(purpose)?.abort();
  const controller = new AbortController();
  pending.set(purpose, controller);
  try {
    await task(controller.signal);
  } catch (error) {
    if (error instanceof Refusal) onRefusal(error.message);
    else if (!controller.signal.aborted) throw error;
  }
}

async function press(button) {
  if (button.ariaBusy) return;
  const regionId = new URL(button.formAction).hash.slice(1);
  const fields = { ...Object.fromEntries(new FormData(form)), action: button.value };
  // A submission that is waiting for a busy server is cancelled only by a newer submission.
  const purpose = button.value === "submit" ? "submit" : regionId;
  for (const stale of [regionId, `preview-${regionId}`]) pending.get(stale)?.abort();

  function complain(message) {
    button.ariaBusy = null;
    showTrouble(byId(regionId) ?? byId("result"), message);
  }

  async function answer(signal) {
    const reply = await post(fields, regionId, signal, complain);
    const region = reply.getElementById(regionId);
    keepNewerTyping(region);
    replaceRegion(region);
    announceRegion(region);
    if (regionId === "result") showResult(region, fields);
    else followProgress(reply);
  }

  button.ariaBusy = true;
  await latest(purpose, answer, complain);
  button.ariaBusy = null;
}

function keepNewerTyping(region) {
  for (const field of region.querySelectorAll("textarea")) field.value = byId(field.id).value;
}

function showResult(region, sent) {
  pending.get("plot")?.abort();
  const isCurrent = sent.code === byId("code").value;
  editor.markLine(isCurrent ? Number(region.querySelector("[data-line]")?.dataset.line) : 0);
  region.scrollIntoView({ block: "nearest" });
  // The rest waits until the verdict has been painted.
  requestAnimationFrame(() => setTimeout(() => fetchExtras(region, sent)));
}

function fetchExtras(region, sent) {
  if (region.isConnected && region.querySelector("#plot")) {
    latest("plot", async (signal) => {
      const reply = await post({ code: sent.code, action: "plot" }, "plot", signal);
      replaceRegion(reply.getElementById("plot"));
    });
  }
  if (/^(submit|next-hint)/.test(sent.action)) {
    latest("progress", async (signal) => followProgress(await post({ action: "show" }, "", signal)));
  }
}

function preview(field) {
  const { step } = field.dataset;
  latest(`preview-step-${step}`, async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, PREVIEW_DELAY_MS));
    const fields = { [field.name]: field.value, action: `preview:${step}` };
    replaceRegion((await post(fields, "reading", signal)).getElementById(`reading-${step}`));
  });
}

/** Reset, restore and undo all put other code in the editor, and offer back what it replaced. */
function load(code) {
  const replaced = byId("code").value;
  if (code === replaced) return;
  saveDraft("replaced", replaced);
  offerUndo(replaced);
  editor.replace(code);
  byId("code-title").scrollIntoView({ block: "nearest" });
  announce("The code was replaced. Undo brings it back.");
}

function offerUndo(code) {
  if (code !== null) Object.assign(byId("undo"), { value: `load:${code}`, hidden: false });
}

function buttonForKey({ key, ctrlKey, metaKey, shiftKey, isComposing, target }) {
  if (key !== "Enter" || isComposing) return null;
  if ((ctrlKey || metaKey) && shiftKey) return byId("submit-code");
  if (shiftKey) return null;
  if (target.dataset.step) return form.querySelector(`[value="check:${target.dataset.step}"]`);
  if (target.id === "call") return byId("run-call");
  return ctrlKey || metaKey ? byId("run") : null;
}

function pressShortcut(event) {
  const button = buttonForKey(event);
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  press(button);
}

keepDrafts(form, byId("draft"));
offerUndo(recallDraft("replaced"));
const editor = createEditor(byId("code"));
typeset(document);
followReading(form.querySelector(".sections"));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter ?? byId("submit-code");
  if (button.value.startsWith("load:")) load(button.value.slice("load:".length));
  else press(button);
});
form.addEventListener("input", ({ target }) => target.dataset.step && preview(target));
document.addEventListener("keydown", pressShortcut, { capture: true });
