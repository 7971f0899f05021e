// Offers the modifiers that lead to a legal form. Core says which those are.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";

import type { Assistant } from "./assistant";

/** A word, a dot, and perhaps the start of a modifier. Elsewhere the checker is not even asked. */
const IN_OPCODE = /\w\.[\w:]*/;

export function completion(assistant: Assistant): Extension {
  const source = async (context: CompletionContext): Promise<CompletionResult | null> => {
    if (!context.matchBefore(IN_OPCODE)) return null;
    // A crash of the engine is told in the problem list.
    const [, offers] = await assistant.complete(context.pos).catch(() => []);
    if (!offers) return null;
    const options = offers.choices.map(([label, detail], index) => ({
      label,
      detail,
      sortText: String(index).padStart(4, "0"),
    }));
    return { from: offers.from, to: offers.to, options, validFor: /^[\w:]*$/ };
  };
  return autocompletion({ override: [source], icons: false });
}
