// Filters the list while the learner types. The server does the filtering, as it does for the plain form.
import { announce, parseReply } from "./site.js";

const form = document.getElementById("filters");
let latest;

async function filter() {
  const chosen = [...new FormData(form)].filter(([, value]) => value);
  const address = (latest = chosen.length ? `/?${new URLSearchParams(chosen)}` : "/");
  const tracks = (await parseReply(await fetch(address))).getElementById("tracks");
  if (address !== latest || !tracks) return;
  document.getElementById("tracks").replaceWith(tracks);
  history.replaceState(null, "", address);
  announce(tracks.dataset.summary);
}

form.addEventListener("input", filter);
