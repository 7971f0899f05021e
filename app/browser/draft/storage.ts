// The browser's two stores, which may throw at any touch: when blocked, when full, and in a sandboxed frame.

/** A frame in somebody's article neither shows the reader's drafts nor adds to them. */
export const isFramed = "parent" in globalThis && parent !== self;

export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** One that is blocked holds nothing, and takes nothing. */
export class Store {
  readonly #storage: Storage | undefined;

  constructor(kind: "localStorage" | "sessionStorage") {
    this.#storage = isFramed ? undefined : attempt(() => window[kind]);
  }

  get(key: string): string | undefined {
    return attempt(() => this.#storage?.getItem(key)) ?? undefined;
  }

  /** Whether it took the value. */
  set(key: string, value: string): boolean {
    try {
      this.#storage?.setItem(key, value);
      return this.#storage !== undefined;
    } catch {
      return false;
    }
  }

  remove(key: string): void {
    attempt(() => this.#storage?.removeItem(key));
  }

  /** What follows `prefix` in each key that has it. */
  namesUnder(prefix: string): string[] {
    const keys = attempt(() => Object.keys(this.#storage ?? {})) ?? [];
    return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }
}

/** What lasts as long as the tab. Where session storage refuses, it lasts as long as the page. */
export class TabStore {
  readonly #session = new Store("sessionStorage");
  readonly #refused = new Map<string, string>();

  get(key: string): string | undefined {
    return this.#refused.get(key) ?? this.#session.get(key);
  }

  set(key: string, value: string): void {
    if (this.#session.set(key, value)) this.#refused.delete(key);
    else this.#refused.set(key, value);
  }

  remove(key: string): void {
    this.#refused.delete(key);
    this.#session.remove(key);
  }

  namesUnder(prefix: string): string[] {
    const refused = [...this.#refused.keys()].filter((key) => key.startsWith(prefix));
    return [...new Set([...this.#session.namesUnder(prefix), ...refused.map((key) => key.slice(prefix.length))])];
  }
}

/** It starts with the time, so ids sort by age. */
export function newId(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
}
