// What the editor asks of the shell: `Assistant` in `app/src/editor/assistant.rs`.

import type { Reply } from "../engine/wasm";
import type { Offers, Tip } from "./replies";

export interface Assistant {
  hover(at: number): Promise<Reply<Tip | undefined>>;
  complete(at: number): Promise<Reply<Offers | undefined>>;
  pageOf(instruction: string): string | undefined;
}
