// Replaces the server's MathML with KaTeX's finer typesetting, which keeps MathML for screen readers.
import katex from "../vendor/katex.js";

export function typeset(within) {
  for (const formula of within.querySelectorAll("[data-latex]")) {
    const displayMode = formula.classList.contains("display");
    katex.render(formula.dataset.latex, formula, { displayMode, throwOnError: false, strict: false });
    // A formula that is wider than its column must be scrollable by keyboard.
    if (displayMode) formula.tabIndex = formula.scrollWidth > formula.clientWidth ? 0 : -1;
  }
}
