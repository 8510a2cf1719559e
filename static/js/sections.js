// Marks the link to the section that is being read.

export function followReading(nav) {
  const links = [...nav.querySelectorAll("a")];

  function top(link) {
    const section = document.querySelector(link.hash);
    const isBeside = getComputedStyle(section).position === "sticky";
    return isBeside ? Infinity : section.getBoundingClientRect().top;
  }

  function mark() {
    // The last sections are too short to reach the top, so there the link that was chosen counts.
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const chosen = links.find((link) => isAtEnd && link.hash === location.hash && top(link) > 0);
    const current = chosen ?? links.findLast((link) => top(link) < innerHeight / 3);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  }

  addEventListener("scroll", mark, { passive: true });
  addEventListener("hashchange", mark);
  mark();
}
