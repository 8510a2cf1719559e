// The steps of a launch that talk to the course system's page, or carry on without a click.
const PATIENCE_MS = 1500;

/** Asks the course system to keep or return a value. Null if it refuses or does not answer. */
function ask({ frame, origin, key }, subject, value) {
  return new Promise((resolve) => {
    const message_id = `${subject}:${key}`;
    addEventListener("message", ({ data, origin: sender }) => {
      const isAnswer = data?.subject === `${subject}.response` && data.message_id === message_id;
      if (isAnswer && sender === origin) resolve(data.error ? null : data);
    });
    setTimeout(resolve, PATIENCE_MS, null);
    try {
      const target = frame === "_parent" ? parent : parent.frames[frame];
      target.postMessage({ subject, message_id, key, value }, origin);
    } catch {
      resolve(null);
    }
  });
}

const keeping = document.querySelector("[data-keeps]");
if (keeping) {
  const { keeps, next } = keeping.dataset;
  if (await ask(keeping.dataset, "lti.put_data", keeps)) location.replace(next);
}

const fetching = document.querySelector("[data-fetches]");
if (fetching) {
  fetching.elements.secret.value = (await ask(fetching.dataset, "lti.get_data"))?.value ?? "";
  fetching.querySelector("button").disabled = false;
}

document.querySelector("[data-goes-on]")?.submit();

document.querySelector("[data-closes]")?.addEventListener("click", () => {
  (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
