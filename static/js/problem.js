// Makes the problem page's form answer in place. Every button also works without this script.
import { typeset } from "./maths.js";
import { makeDraggable } from "./panes.js";
import { announceRegion, followProgress, replaceRegion, showTrouble } from "./regions.js";
import { Refusal, post } from "./requests.js";
import { followReading } from "./sections.js";
import { editor, load, noteSubmission, undo } from "./workspace.js";

const PREVIEW_DELAY_MS = 120;
// For this long after its verdict, submitting the same code again counts as the same press.
const SAME_PRESS_MS = 700;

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

// The server acts once on what is sent with one token, so a press that got no answer can be repeated.
let lastPress = { sent: "" };

function withToken(fields) {
  const sent = JSON.stringify(fields);
  if (sent !== lastPress.sent || performance.now() > lastPress.until) {
    lastPress = { sent, token: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  }
  return { ...fields, _once: lastPress.token };
}

function fieldsFor(button) {
  const typed = [...form.querySelectorAll("textarea")].map(({ name, value }) => [name, value]);
  return { ...Object.fromEntries(typed), action: button.value };
}

async function press(button) {
  if (button.ariaBusy) return;
  // With files chosen, Submit must not spend an attempt on whatever is in the editor.
  if (button.value === "submit" && byId("hand-in").open && form.elements.file.files.length) {
    // A form cannot be submitted from within its own submit event.
    return setTimeout(() => form.requestSubmit(form.querySelector('[value="hand-in"]')));
  }
  const regionId = new URL(button.formAction).hash.slice(1);
  const fields = withToken(fieldsFor(button));
  const thisPress = lastPress;
  // A submission that is waiting for a busy server is cancelled only by a newer submission.
  const purpose = button.value === "submit" ? "submit" : regionId;
  for (const stale of [regionId, `preview-${regionId}`]) pending.get(stale)?.abort();

  function complain(message) {
    button.ariaBusy = null;
    showTrouble(byId(regionId) ?? byId("result"), message);
  }

  async function answer(signal) {
    const reply = await post(fields, regionId, signal, complain);
    thisPress.until = performance.now() + (purpose === "submit" ? SAME_PRESS_MS : 0);
    const region = reply.getElementById(regionId);
    replaceRegion(region);
    announceRegion(region);
    if (region.id === "trace") showTrace(region, fields);
    else if (region.closest("#result")) showResult(region, fields);
    else followProgress(reply);
  }

  button.ariaBusy = true;
  await latest(purpose, answer, complain);
  button.ariaBusy = null;
}

/** The values go beside the editor's lines, if those are still the lines that were run. */
function showTrace(region, sent) {
  const values = sent.code === byId("code").value ? [...region.querySelectorAll("[data-beside]")] : [];
  if (values.length) region.querySelector(".listing").open = false;
  region.scrollIntoView({ block: "nearest" });
  editor.annotate(values);
}

function hideTrace() {
  pending.get("trace")?.abort();
  if (byId("trace").contains(document.activeElement)) byId("result").focus();
  byId("trace").replaceChildren();
  editor.annotate([]);
}

function showResult(region, sent) {
  hideTrace();
  const isCurrent = sent.code === byId("code").value;
  const marked = [...region.querySelectorAll("[data-line]")].at(-1);
  const { line, column, length } = (isCurrent && marked?.dataset) || {};
  editor.markLine(Number(line), Number(column), Number(length));
  // The new pane starts at its top, so on a short screen the hint that was asked for would be out of sight.
  const wanted = sent.action.startsWith("next-hint") ? byId("latest-hint") : null;
  (wanted ?? region).scrollIntoView({ block: "nearest" });
  if (sent.action === "submit") noteSubmission(region.dataset.submission);
  if (region.id !== "result") return;
  pending.get("plot")?.abort();
  // The rest waits until the verdict has been painted.
  requestAnimationFrame(() => setTimeout(() => fetchExtras(region, sent)));
}

function fetchExtras(region, sent) {
  const action = region.querySelector("#plot button")?.value;
  if (region.isConnected && action) {
    latest("plot", async (signal) => {
      const reply = await post({ code: sent.code, action }, "plot", signal);
      replaceRegion(reply.getElementById("plot"));
    });
  }
  if (/^(submit|next-hint)/.test(sent.action)) refreshProgress();
}

function refreshProgress() {
  latest("progress", async (signal) => followProgress(await post({ action: "show" }, "", signal)));
}

/** The page came before its examples' results, because a library had to start. */
function fetchExamples() {
  const awaited = document.querySelectorAll("[data-awaited]");
  if (!awaited.length) return;
  latest("examples", async (signal) => {
    const reply = await post({ action: "show" }, "", signal);
    for (const { id } of awaited) replaceRegion(reply.getElementById(id));
  });
}

/** "Run it" hands its call over to "Your own call", where it can be changed and run again. */
function takeAsOwnCall(call) {
  byId("own-call").open = true;
  byId("call").value = call;
  byId("call").dispatchEvent(new Event("input", { bubbles: true }));
}

function preview(field) {
  const { step } = field.dataset;
  latest(`preview-step-${step}`, async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, PREVIEW_DELAY_MS));
    const fields = { [field.name]: field.value, action: `preview:${step}` };
    replaceRegion((await post(fields, "reading", signal)).getElementById(`reading-${step}`));
  });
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
  if (!event.repeat) press(button);
}

typeset(document);
fetchExamples();
followReading(form.querySelector(".sections"));
makeDraggable(byId("text-share"), form.querySelector(".before"), () => byId("workspace"));
makeDraggable(byId("editor-share"), form.querySelector(".editor"), () => byId("result"));
// A page that answers a plain post has an address of its own. From now on a reload should be fresh.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);

form.addEventListener("submit", (event) => {
  const button = event.submitter ?? byId("submit-code");
  if (button.value === "hand-in") return; // Files go by a plain post.
  event.preventDefault();
  const [, verb, subject] = button.value.match(/^([^:]*):?(.*)$/s);
  if (verb === "call" && subject) takeAsOwnCall(subject);
  if (verb === "load") load(subject);
  else if (verb === "undo") undo();
  else press(button);
});
form.addEventListener("click", ({ target }) => target.id === "hide-trace" && hideTrace());
byId("code").addEventListener("change", () => byId("trace").replaceChildren());
// Another tab or device may have passed the problem meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || refreshProgress());
form.addEventListener("input", ({ target }) => target.dataset.step && preview(target));
document.addEventListener("keydown", pressShortcut, { capture: true });
