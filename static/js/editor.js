// CodeMirror in place of the textarea, which stays in the form and always holds the same text.
import * as cm from "../vendor/codemirror.js";
import { annotate, annotationStyles, annotations } from "./annotations.js";

const NUMPY_NAMES = `abs all allclose any arange argmax argmin argsort array asarray bincount clip
  column_stack concatenate cos count_nonzero cumsum diag diff dot e einsum empty exp expand_dims expm1
  eye float64 full hstack inf isclose isfinite isnan linalg.eigh linalg.inv linalg.lstsq linalg.norm
  linalg.solve linalg.svd linspace log log1p log2 logaddexp matmul max maximum mean median min
  minimum nan ndarray newaxis ones ones_like outer pad pi power prod random.default_rng repeat
  reshape round searchsorted sign sin sort sqrt square squeeze stack std sum take_along_axis tanh
  tile trace transpose tril triu unique var vstack where zeros zeros_like`.split(/\s+/);

/** Offers nothing once a name is whole, so that the arrow keys go back to moving the caret. */
function completeNumpy(context) {
  const typed = context.matchBefore(/\bnp\.[\w.]*/);
  if (!typed || NUMPY_NAMES.includes(typed.text.slice("np.".length))) return null;
  return { from: typed.from + "np.".length, options: NUMPY_NAMES.map((label) => ({ label })) };
}

// No name is selected until the learner chooses one, so Enter starts a new line. Tab takes the first.
function completeByTab(view) {
  if (!cm.selectedCompletion(view.state)) cm.moveCompletionSelection(true)(view);
  return cm.acceptCompletion(view);
}

/** The one change that turns a text into another, so that a caret outside it stays where it is. */
function difference(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}

const { tags } = cm;
const colours = cm.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool], color: "var(--code-keyword)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--code-name)" },
  { tag: tags.definition(tags.className), color: "var(--code-name)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--code-comment)" },
]);

const selected = { background: "var(--accent)", color: "var(--on-accent)" };
const theme = cm.EditorView.theme({
  "&": { maxHeight: "var(--editor-most)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit", scrollbarWidth: "thin" },
  "& .cm-content": { minHeight: "var(--editor-least)", padding: "0.6rem 0", caretColor: "var(--ink)" },
  // A wrapped line hangs between two levels of indentation, so it is not taken for a statement.
  "& .cm-line": { paddingLeft: "6.5ch", textIndent: "-6ch" },
  "& .cm-gutters": { border: "none", background: "var(--surface)", color: "var(--code-comment)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.6rem", padding: "0 0.6rem 0 0.4rem" },
  "& .cm-activeLine, & .cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "color-mix(in srgb, var(--ink) 4%, transparent)" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--ink)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--line)" },
  "& .cm-line.cm-failing": { background: "var(--bad-wash)", boxShadow: "inset 2px 0 var(--bad)" },
  "& .cm-suspect": { outline: "1.5px solid var(--bad)", borderRadius: "2px" },
  "& .cm-tooltip": {
    overflow: "hidden",
    border: "1px solid var(--line-strong)",
    borderRadius: "0.4rem",
    background: "var(--surface)",
    boxShadow: "var(--shadow)",
  },
  "& .cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "inherit" },
  "& .cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.15rem 0.6rem" },
  "& .cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": selected,
});

// The mark lasts until the code changes, when it might no longer be true.
const markFailing = cm.StateEffect.define();
const failingLine = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((effect) => effect.is(markFailing));
    return effect?.value ?? (change.docChanged ? cm.Decoration.none : marks);
  },
  provide: (field) => cm.EditorView.decorations.from(field),
});

// Left to itself, Chromium styles text that replaces a coloured selection, which the content
// security policy reports. Brackets and quotes are left alone, as they wrap the selection.
function typeOverSelection({ inputType, data }, view) {
  const { state } = view;
  if (inputType !== "insertText" || state.selection.main.empty || "([{'\"".includes(data ?? "")) return false;
  view.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** `onEdit` hears of the learner's own edits: how many characters went, and the text before. */
export function createEditor(textarea, onEdit) {
  // In a shadow root CodeMirror adopts its styles, which the content security policy allows.
  const host = document.createElement("div");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [annotationStyles()];
  const hadFocus = document.activeElement === textarea;
  textarea.after(host);
  textarea.hidden = true;
  const selection = { anchor: hadFocus ? textarea.selectionStart : 0 };
  let isShowing = false;

  function onUpdate({ docChanged, changes, state, startState }) {
    if (!docChanged) return;
    textarea.value = state.doc.toString();
    textarea.dispatchEvent(new Event("change"));
    let deleted = 0;
    changes.iterChangedRanges((from, to) => (deleted += to - from));
    if (!isShowing) onEdit(deleted, startState.doc.toString());
  }

  const view = new cm.EditorView({
    root,
    parent: root,
    doc: textarea.value,
    selection,
    extensions: [
      cm.lineNumbers(),
      cm.EditorView.lineWrapping,
      cm.highlightActiveLine(),
      cm.highlightActiveLineGutter(),
      cm.highlightSpecialChars(),
      cm.history(),
      cm.python(),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.closeBrackets(),
      cm.autocompletion({ icons: false, selectOnOpen: false, override: [completeNumpy] }),
      cm.syntaxHighlighting(colours),
      cm.keymap.of([
        { key: "Tab", run: completeByTab },
        cm.indentWithTab,
        ...cm.closeBracketsKeymap,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.EditorView.contentAttributes.of({
        "aria-label": "Your code",
        "aria-description": "Tab indents. To leave the editor, press Escape and then Tab.",
        tabindex: "0",
      }),
      cm.EditorView.updateListener.of(onUpdate),
      cm.EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      failingLine,
      annotations,
      theme,
    ],
  });
  if (hadFocus) view.focus();

  return {
    annotate: (elements) => annotate(view, elements),
    show(code) {
      const changes = difference(textarea.value, code);
      isShowing = true;
      view.dispatch({ changes, annotations: cm.isolateHistory.of("full") });
      isShowing = false;
    },
    /** Marks the line with this number and no other, and in it so many characters from a column. */
    markLine(number, column, length) {
      const { doc } = view.state;
      const starts = number >= 1 && number <= doc.lines ? [doc.line(number).from] : [];
      const marks = starts.map((start) => cm.Decoration.line({ class: "cm-failing" }).range(start));
      if (starts.length && column && length) {
        const { from, text } = doc.line(number);
        // The server counts characters, and the editor counts UTF-16 units.
        const offset = (count) => from + [...text].slice(0, count).join("").length;
        const suspect = cm.Decoration.mark({ class: "cm-suspect" });
        marks.push(suspect.range(offset(column - 1), offset(column - 1 + length)));
      }
      const scrolls = starts.map((start) => cm.EditorView.scrollIntoView(start));
      view.dispatch({ effects: [markFailing.of(cm.Decoration.set(marks)), ...scrolls] });
    },
  };
}
