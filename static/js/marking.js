// Shortcuts for the marking page. Its buttons and fields do all of this without the script.
const byId = (id) => document.getElementById(id);

function buttonForKey({ key, ctrlKey, metaKey, shiftKey, target }) {
  if (key === "Enter" && target.id === "line" && !ctrlKey && !metaKey) return byId("stay");
  if (!ctrlKey && !metaKey) return null;
  if (key === "Enter") return byId(shiftKey ? "previous" : "next");
  return key === "s" ? byId("stay") : null;
}

document.addEventListener("keydown", (event) => {
  const button = buttonForKey(event);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});

byId("marking").addEventListener("click", ({ target }) => {
  if (!target.dataset.line) return;
  byId("line").value = target.dataset.line;
  if (byId("file")) byId("file").value = target.closest("[data-file]").dataset.file;
  document.querySelector(".line.chosen")?.classList.remove("chosen");
  target.parentElement.classList.add("chosen");
  byId("line-comment").focus();
});

const first = document.querySelector("[autofocus]");
first?.focus({ preventScroll: true });
first?.select();
// On a narrow screen the marks are below the work, and the browser may have scrolled past it to them.
if (matchMedia("(width < 60rem)").matches) scrollTo(0, 0);
