// Posts to the page's own address and brings back the HTML that the server rendered.
import { setOwner } from "./owner.js";
import { parseReply } from "./site.js";

const UNREACHABLE = "The server cannot be reached. Your code is safe here; try again in a moment.";

/** Its message is for the learner. */
export class Refusal extends Error {}

async function postOnce(fields, part, signal) {
  const body = new URLSearchParams({ ...fields, _owner: document.documentElement.dataset.owner });
  const options = { method: "POST", body, headers: { "X-Part": part || "page" } };
  try {
    const response = await fetch(location.pathname, { ...options, signal });
    return { response, reply: await parseReply(response) };
  } catch {
    signal.throwIfAborted();
    throw new Refusal(UNREACHABLE);
  }
}

/** While the server is busy, this tells `onWait` why and tries again. */
export async function post(fields, part, signal, onWait = () => {}) {
  for (;;) {
    const { response, reply } = await postOnce(fields, part, signal);
    signal.throwIfAborted();
    if (response.ok) {
      setOwner(response.headers.get("X-Owner"), true);
      return reply;
    }
    const reason = reply.getElementById("refusal")?.textContent.trim() ?? UNREACHABLE;
    if (response.status !== 503) throw new Refusal(reason);
    onWait(`${reason} Your code is safe here, and this page will keep trying.`);
    // A random extra wait keeps a whole class from coming back in the same instant.
    const seconds = (Number(response.headers.get("Retry-After")) || 2) * (1 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}
