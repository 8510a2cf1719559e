// Shows what each line computed, beside it in the editor, until the code changes.
import * as cm from "../vendor/codemirror.js";

class Annotation extends cm.WidgetType {
  constructor(element) {
    super();
    this.element = element;
  }

  /** A screen reader has the same in the result, where it does not interrupt the code. */
  toDOM() {
    return Object.assign(this.element.cloneNode(true), { ariaHidden: "true" });
  }
}

/** A copy of the page's styles for annotations, since those do not reach into the editor. */
export function annotationStyles() {
  const rules = document.getElementById("trace-styles").sheet?.cssRules ?? [];
  const copy = new CSSStyleSheet();
  copy.replaceSync([...rules].map((rule) => rule.cssText).join("\n"));
  return copy;
}

const replace = cm.StateEffect.define();

export const annotations = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(shown, change) {
    const effect = change.effects.find((effect) => effect.is(replace));
    return effect?.value ?? (change.docChanged ? cm.Decoration.none : shown);
  },
  provide: (field) => cm.EditorView.decorations.from(field),
});

/** Puts each element after the line in its `data-beside`, and brings the first mark into view. */
export function annotate(view, elements) {
  const { doc } = view.state;
  const lineOf = (element) => doc.line(Math.min(Number(element.dataset.beside), doc.lines));
  const widgets = elements.map((element) =>
    cm.Decoration.widget({ widget: new Annotation(element), side: 1 }).range(lineOf(element).to),
  );
  const effects = [replace.of(cm.Decoration.set(widgets, true))];
  const first = elements.find((element) => element.querySelector(".mark")) ?? elements[0];
  if (first) effects.push(cm.EditorView.scrollIntoView(lineOf(first).from, { y: "center" }));
  view.dispatch({ effects });
}
