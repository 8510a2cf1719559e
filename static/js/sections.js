// Marks the link to the section that is being read.

export function followReading(nav) {
  const links = [...nav.querySelectorAll("a")];
  function mark() {
    // A section counts as reached sooner towards the end, which may never scroll to the top.
    const remaining = document.documentElement.scrollHeight - innerHeight - scrollY;
    const line = Math.max(innerHeight / 4, Math.min(scrollY, innerHeight * 0.8 - remaining));
    const reached = links.filter((link) => {
      const section = document.querySelector(link.hash);
      const isBeside = getComputedStyle(section).position === "sticky";
      return !isBeside && section.getBoundingClientRect().top < line;
    });
    for (const link of links) link.ariaCurrent = link === reached.at(-1) ? "location" : null;
  }
  addEventListener("scroll", mark, { passive: true });
  mark();
}
