// Which text each entry of the browser's history shows.
//
// Each opening of a text gets a token, which `app/src/navigation.rs` carries on to the entries that follow.
// Once the text is a draft, the token leads to it, so that all those entries show the latest edit.

import { attempt, newId, TabStore } from "./storage";

const OPENING = "caniptx.opening.1.";

function tokenOfEntry(): string | undefined {
  const state: unknown = history.state;
  return typeof state === "string" ? state : undefined;
}

export class Trail {
  readonly #drafts = new TabStore();
  #token: string | undefined;

  /** Whether the page has shown a text in the present entry before. */
  isKnown(): boolean {
    return tokenOfEntry() !== undefined;
  }

  /** Whether the present entry is one of those that show the open text. */
  isHere(): boolean {
    return this.isKnown() && tokenOfEntry() === this.#token;
  }

  /** The id of the present entry's draft, if its text has become one. */
  draft(): string | undefined {
    const token = tokenOfEntry();
    return token && this.#drafts.get(OPENING + token);
  }

  /** Makes the present entry the open text's. One that is not `new` stays with its neighbours. */
  claim(isNew: boolean): void {
    const token = (isNew ? undefined : tokenOfEntry()) ?? newId();
    this.#token = token;
    // A sandboxed frame may refuse. It keeps no history anyway.
    attempt(() => {
      history.replaceState(token, "");
    });
  }

  /** The open text is this draft. */
  leadTo(id: string): void {
    if (this.#token) this.#drafts.set(OPENING + this.#token, id);
  }

  /** This tab's text has moved to another draft. */
  redirect(from: string, to: string): void {
    for (const token of this.#drafts.namesUnder(OPENING)) {
      if (this.#drafts.get(OPENING + token) === from) this.#drafts.set(OPENING + token, to);
    }
  }
}
