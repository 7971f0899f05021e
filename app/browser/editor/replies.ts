// What the editor gets from the engine: the types of `service/src/replies/text.rs`.
// Positions count UTF-16 code units, and code stands in backticks.

import type { Reply } from "../engine/wasm";

export interface Spot {
  line: number;
  from: number;
  to: number;
}

export interface Problem {
  spot: Spot;
  level: "error" | "warning" | "hint";
  message: string;
  help?: string;
  cures: Cure[];
}

export interface Cure {
  title: string;
  safe: boolean;
  cost?: string;
  changes: Change[];
}

export interface Change {
  from: number;
  to: number;
  insert: string;
}

export interface Tip {
  from: number;
  to: number;
  title: string;
  facts: string[];
  declared?: Spot;
  instruction?: string;
}

export interface Offers {
  from: number;
  to: number;
  choices: [modifier: string, example: string][];
}

/** `app/src/editor/assistant.rs`. */
export interface Assistant {
  hover(at: number): Promise<Reply<Tip | undefined>>;
  complete(at: number): Promise<Reply<Offers | undefined>>;
  pageOf(instruction: string): string | undefined;
}
