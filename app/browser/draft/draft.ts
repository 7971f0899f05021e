// The user's text. It outlives the editor, the views and the wasm.
// `app/src/editor/bridge.rs` declares the other side. Positions count UTF-16 code units.

import type { Editor } from "../editor/editor";
import type { Assistant } from "../editor/assistant";
import type { Change, Problem } from "../editor/replies";
import type { Engine } from "../engine/client";
import type { Reply } from "../engine/wasm";
import { download, fileOf } from "./files";
import { labelOf } from "./label";
import { type About, type Copy, Shelf } from "./shelf";
import { newId } from "./storage";
import { Trail } from "./trail";

/** The longest that an edit goes unstored. Hiding or closing the tab stores it at once. */
const SAVE_AFTER_MS = 700;

export class Draft {
  /** Its place on the shelf. An example or a link's text has none until it is edited. */
  id: string | undefined;
  readonly fileOf = fileOf;
  readonly trail = new Trail();
  readonly #engine: Engine;
  readonly #shelf = new Shelf();
  /** With LF where the original had CRLF throughout. CodeMirror's is joined only when it is needed. */
  #text: { toString(): string } | undefined;
  #lineEnd = "\n";
  #about: About = {};
  /** Rises with every change of the text. */
  #revision = 0;
  #problems: Problem[] | undefined;
  #editor: Editor | undefined;
  #saveTimer: ReturnType<typeof setTimeout> | undefined;
  #page: { onEdit(): void; onSave(): void } | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    const left = this.#shelf.takeCopy();
    if (left && this.#shelf.read(left.id) !== left.text) this.#setAside(left, this.#shelf.about(left.id));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#leave();
      else this.#return();
    });
    window.addEventListener("pagehide", () => {
      this.#leave();
    });
    this.#shelf.onForeignWrite((id) => {
      if (id === this.id) this.#keepOwnText(id);
      this.#page?.onSave();
    });
  }

  listen(onEdit: () => void, onSave: () => void): void {
    this.#page = { onEdit, onSave };
  }

  /** With the line ends that it came with. */
  text(): string {
    return this.#lineEnd === "\n" ? this.#shown() : this.#shown().replaceAll("\n", this.#lineEnd);
  }

  /** Opens an example or a link's text, which becomes a draft when it is edited. */
  show(text: string): void {
    this.#open(text, undefined, {});
  }

  /** Opens a text as a draft. The same file twice is one draft. */
  adopt(text: string, name: string | undefined): void {
    this.flush();
    const twin = this.#shelf.all().find((draft) => draft.text === text && this.#shelf.about(draft.id).name === name);
    this.#open(text, twin?.id, { name, choices: this.#about.choices });
    this.#store();
  }

  resume(id: string): boolean {
    if (id === this.id) return true;
    const text = this.#shelf.read(id);
    if (text === undefined) return false;
    this.#open(text, id, this.#shelf.about(id));
    this.#shelf.remember(id);
    return true;
  }

  /** Makes the present entry of the history this text's. */
  claimEntry(isNew: boolean): void {
    this.trail.claim(isNew);
    if (this.id) this.trail.leadTo(this.id);
  }

  /** The query of the choices under which this text was last shown. */
  choices(): string | undefined {
    return this.#about.choices;
  }

  setChoices(query: string): void {
    if (query === this.#about.choices) return;
    this.#about.choices = query;
    if (this.id && this.#shelf.read(this.id) !== undefined) this.#shelf.describe(this.id, this.#about);
  }

  lastId(): string | undefined {
    this.flush();
    return this.#shelf.last();
  }

  lastChoices(): string | undefined {
    const id = this.lastId();
    return id && this.#shelf.about(id).choices;
  }

  shelf(): string[] {
    return this.#shelf.all().flatMap(({ id, text }) => {
      const label = labelOf(id, text, this.#shelf.about(id).name);
      return [id, this.#shelf.isAtRisk(id) ? `${label} · not stored` : label];
    });
  }

  isAtRisk(): boolean {
    return this.id !== undefined && this.#shelf.isAtRisk(this.id);
  }

  /** Stops calling the wasm, stores the text and returns it. */
  rescue(): string | undefined {
    this.#page = undefined;
    const last = this.lastId();
    return this.#text === undefined ? last && this.#shelf.read(last) : this.text();
  }

  /** `marksIt`: the reply holds the problems to mark. A crash leaves none. */
  async ask(request: Uint8Array, marksIt: boolean): Promise<Reply> {
    const revision = this.#revision;
    let reply: Reply | undefined;
    try {
      return (reply = await this.#engine.work(request, this.#shown()));
    } finally {
      if (marksIt && revision === this.#revision) this.#mark((reply?.[1] ?? []) as Problem[]);
    }
  }

  /** There is one editor, so its undo history lasts through a visit to another view. */
  async mount(parent: HTMLElement, assistant: Assistant): Promise<void> {
    const { Editor } = await import("../editor/editor");
    this.#editor ??= new Editor(this.#shown(), this.#lineEnd, assistant, (text) => {
      this.#edited(text);
    });
    this.#editor.mount(parent);
    if (this.#problems) this.#editor.mark(this.#problems);
  }

  reveal(from: number, to: number): void {
    this.#editor?.reveal(from, to);
  }

  apply(changes: Change[]): void {
    const splice = (text: string, { from, to, insert }: Change) => text.slice(0, from) + insert + text.slice(to);
    if (this.#editor) this.#editor.apply(changes);
    else this.#edited(changes.reduceRight(splice, this.#shown()));
  }

  clear(): void {
    this.#editor?.apply([{ from: 0, to: this.#shown().length, insert: "" }]);
  }

  download(): void {
    download(this.#about.name ?? "module.ptx", this.text());
  }

  #mark(problems: Problem[]): void {
    this.#problems = problems;
    this.#editor?.mark(problems);
  }

  #shown(): string {
    return (this.#text = this.#text?.toString() ?? "");
  }

  #open(text: string, id: string | undefined, about: About): void {
    this.flush();
    // Another tab may have shown the same draft under other choices since.
    if (this.id && this.#shelf.read(this.id) !== undefined) this.#shelf.describe(this.id, this.#about);
    // Mixed line ends stay as they are, each carriage return a character of its line.
    this.#lineEnd = text.includes("\r\n") && !/(?:^|[^\r])\n/.test(text) ? "\r\n" : "\n";
    this.#text = this.#lineEnd === "\n" ? text : text.replaceAll("\r\n", "\n");
    [this.id, this.#about, this.#problems] = [id, about, undefined];
    this.#revision++;
    this.#editor?.open(this.#shown(), this.#lineEnd);
  }

  #edited(text: { toString(): string }): void {
    [this.#text, this.#problems] = [text, undefined];
    this.#revision++;
    this.#saveTimer ??= setTimeout(() => {
      this.flush();
    }, SAVE_AFTER_MS);
    this.#page?.onEdit();
  }

  /** Stores what has been typed, without waiting. */
  flush(): void {
    if (this.#saveTimer === undefined) return;
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    this.trail.leadTo(this.#store());
    this.#page?.onSave();
  }

  /** Returns the draft's id. A blank one is deleted. */
  #store(): string {
    const id = (this.id ??= newId());
    // An old copy would bring the text before this edit back.
    this.#shelf.takeCopy();
    if (this.#isBlank()) {
      this.#shelf.remove(id);
    } else {
      this.#shelf.describe(id, this.#about);
      this.#shelf.write(id, this.text());
      this.#shelf.remember(id);
    }
    return id;
  }

  #isBlank(): boolean {
    return !/\S/.test(this.#shown());
  }

  #leave(): void {
    this.flush();
    if (this.id && !this.#isBlank()) this.#shelf.leaveCopy({ id: this.id, text: this.text() });
  }

  /** A page that the browser had put to sleep has missed what other tabs wrote. */
  #return(): void {
    const left = this.#shelf.takeCopy();
    if (!left || left.id !== this.id || this.#shelf.read(left.id) === left.text) return;
    this.#keepOwnText(left.id);
    this.#page?.onSave();
  }

  /** Another tab has changed or deleted the draft that is shown here. Both texts are kept. */
  #keepOwnText(id: string): void {
    this.#shelf.yieldTo(id);
    const text = this.text();
    if (this.#shelf.read(id) === text) return;
    this.id = this.#isBlank() ? undefined : this.#setAside({ id, text }, this.#about);
    if (document.hidden) this.#leave();
  }

  /** Stores a text whose draft another tab has taken, and returns its new id. */
  #setAside({ id: taken, text }: Copy, about: About): string {
    const id = this.#shelf.all().find((draft) => draft.text === text)?.id ?? newId();
    this.#shelf.takeCopy();
    this.#shelf.describe(id, about);
    this.#shelf.write(id, text);
    this.trail.redirect(taken, id);
    this.#shelf.rememberHere(id);
    return id;
  }
}
