// The home view, in the terms of someone who uses it.

import { readFile } from "node:fs/promises";

import { expect, type Locator, type Page } from "@playwright/test";

export class Home {
  readonly toolkit: Locator;
  readonly gpu: Locator;
  readonly driver: Locator;
  readonly policy: Locator;
  readonly example: Locator;
  readonly answer: Locator;
  readonly version: Locator;
  readonly stages: Locator;
  readonly check: Locator;
  readonly editor: Locator;
  readonly underlined: Locator;
  readonly faultyLines: Locator;
  readonly problems: Locator;
  readonly verdict: Locator;
  readonly results: Locator;

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    const picker = (name: string) => page.getByRole("combobox", { name });
    const items = (name: string) => page.getByRole("list", { name }).getByRole("listitem");
    this.toolkit = picker("Toolkit");
    this.gpu = picker("GPU");
    this.driver = picker("Driver");
    this.policy = picker("Version policy");
    this.example = picker("Example");
    this.answer = page.getByRole("region", { name: "Answer" });
    this.version = this.answer.getByRole("heading", { level: 2 });
    this.stages = items("Stages");
    this.check = page.getByRole("region", { name: "Check" });
    this.editor = page.getByRole("textbox", { name: "PTX source" });
    this.underlined = page.locator(".cm-lintRange-error");
    this.faultyLines = page.locator(".cm-faultyLine");
    this.problems = items("Problems");
    this.verdict = page.getByRole("status", { name: "Verdict" });
    this.results = page.getByRole("tabpanel");
  }

  async open(query = ""): Promise<void> {
    await this.page.goto(this.site + query);
    await expect(this.editor).toBeVisible();
    await this.settled();
  }

  /** Waits until what is shown is about the present text. */
  async settled(): Promise<void> {
    await expect(this.check.locator("[aria-busy=true]")).toHaveCount(0);
  }

  async show(tab: string): Promise<void> {
    await this.page.getByRole("tab", { name: tab }).click();
    await this.settled();
  }

  async press(button: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name: button }).click();
  }

  /** CodeMirror drops a tooltip if the editor moves under the pointer, so this may take another try. */
  async hover(text: Locator): Promise<void> {
    await expect(async () => {
      await this.page.mouse.move(0, 0);
      await text.hover();
      await expect(this.page.locator(".cm-tip, .cm-diagnostic").first()).toBeVisible({ timeout: 3000 });
    }).toPass();
  }

  async openFile(name: string, content: string | Buffer): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Open a file");
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** The whole text, byte for byte, as Save writes it. */
  async saved(): Promise<string> {
    const download = this.page.waitForEvent("download");
    await this.press("Save as a file");
    return readFile(await (await download).path(), "utf8");
  }

  /** Types into a searchable picker, and takes its first suggestion. */
  async search(picker: Locator, text: string): Promise<void> {
    await picker.fill(text);
    await picker.press("Enter");
  }

  /** Replaces the editor's text through the clipboard. */
  async paste(text: string): Promise<void> {
    await this.pasteWithoutWaiting(text);
    await this.settled();
  }

  async pasteWithoutWaiting(text: string): Promise<void> {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.editor.focus();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.editor.press("ControlOrMeta+a");
    await this.editor.press("ControlOrMeta+v");
  }
}
