// Replaces the server's MathML with KaTeX's finer typesetting, which keeps MathML for screen readers.
import katex from "../vendor/katex.js";

// A formula that is wider than its column must be scrollable by keyboard.
const scrollable = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});

function render(latex, displayMode) {
  const piece = document.createElement("span");
  katex.render(latex, piece, { displayMode, strict: false });
  return piece;
}

/** Formulas that stand side by side are set apart, so that they stack on a narrow screen. */
function pieces(latex, isDisplay) {
  const ways = isDisplay ? [latex.split("\\qquad"), [latex]] : [[latex]];
  for (const parts of ways) {
    try {
      return parts.map((part) => render(part, isDisplay));
    } catch {
      // The split may have cut through a group.
    }
  }
  return null;
}

export function typeset(within) {
  for (const formula of within.querySelectorAll("[data-latex]")) {
    const isDisplay = formula.classList.contains("display");
    const finer = pieces(formula.dataset.latex, isDisplay);
    if (finer) formula.replaceChildren(...finer);
    if (isDisplay) scrollable.observe(formula);
  }
}
