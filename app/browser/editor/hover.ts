// Says what is known of the instruction or register under the pointer, or at the cursor.

import type { Extension, Text, Transaction } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  type EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";

import { reveal } from "./actions";
import { button, element, prose } from "./dom";
import type { Assistant } from "./assistant";
import type { Tip } from "./replies";

export function hover(assistant: Assistant): Extension {
  /** CodeMirror asks again after each update of the view, which must not build a queue in the worker. */
  let asking: { doc: Text; at: number; tip: Promise<Tip | undefined> } | undefined;
  /** CodeMirror would move a pending tooltip to the pointer, so the key's is fetched beforehand. */
  let fetched: Tip | undefined;

  const ask = async (view: EditorView, at: number): Promise<Tip | undefined> => {
    const { doc } = view.state;
    if (asking && asking.doc !== doc) return undefined;
    if (asking?.at !== at) asking = { doc, at, tip: tipAt(assistant, at).finally(() => (asking = undefined)) };
    const tip = await asking.tip;
    return view.state.doc === doc ? tip : undefined;
  };
  const tooltip = (view: EditorView, tip: Tip | undefined): Tooltip | null =>
    tip ? { pos: tip.from, end: tip.to, create: () => ({ dom: render(view, tip, assistant) }) } : null;
  const source = (view: EditorView, position: number, side: number) =>
    fetched
      ? tooltip(view, fetched)
      : ask(view, side < 0 ? Math.max(position - 1, 0) : position).then((tip) => tooltip(view, tip));

  const openAtCursor = async (view: EditorView) => {
    const { from } = view.state.selection.main;
    const isBeforeWord = /[\w$%.]/.test(view.state.sliceDoc(from, from + 1));
    fetched = await ask(view, isBeforeWord ? from : Math.max(from - 1, 0));
    const until = (change: Transaction) => change.docChanged || change.selection !== undefined;
    if (view.state.selection.main.from === from) activateHover(view, from, isBeforeWord ? 1 : -1, { until });
    fetched = undefined;
  };
  const open = (view: EditorView) => {
    void openAtCursor(view);
    return true;
  };
  const keys = [
    { key: "Mod-i", run: open },
    { key: "Escape", run: close },
  ];
  return [hoverTooltip(source, { hideOnChange: true }), keymap.of(keys)];
}

/** A crash of the checker is told in the problem list. */
function tipAt(assistant: Assistant, at: number): Promise<Tip | undefined> {
  return assistant.hover(at).then(
    ([, tip]) => tip,
    () => undefined,
  );
}

function close(view: EditorView): boolean {
  const wasOpen = hasHoverTooltips(view.state);
  if (wasOpen) view.dispatch({ effects: closeHoverTooltips });
  return wasOpen;
}

function render(view: EditorView, { title, facts, declared, instruction }: Tip, assistant: Assistant): HTMLElement {
  const tip = element("div", "cm-tip", element("p", "cm-tipTitle", ...prose(title)));
  tip.setAttribute("aria-live", "polite");
  tip.append(...facts.map((fact) => element("p", "", ...prose(fact))));
  if (declared) {
    const jump = button("cm-link", `Declared on line ${declared.line}`, () => {
      reveal(view, declared.from, declared.to);
    });
    tip.append(element("p", "", jump));
  }
  const page = instruction && assistant.pageOf(instruction);
  if (page) {
    const link = element("a", "cm-link", ...prose(`All forms of \`${instruction}\``));
    link.setAttribute("href", page);
    tip.append(element("p", "", link));
  }
  return tip;
}
