// Runs before the first paint, so that a chosen theme never flashes.
document.documentElement.classList.add("scripted");
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Storage is blocked, so the system's theme applies.
}
