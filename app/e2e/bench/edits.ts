// Times the way from a keystroke to fresh marks. It prints figures, and fails on none of them.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

import type { Locator } from "@playwright/test";

import type { Home } from "../home";
import { kernel, tinygrad } from "../kernels";
import { expect, test } from "../site";

const EDITS = 40;
/** A fast typist's. The draft is stored several times during a run, so that is measured too. */
const PAUSE_MS = 100;
/** Each edit makes or mends an error on this line, which goes right below the header. */
const PROBE = "ret; // probe";

interface Timings {
  edits: number[];
  /** Browsers report only the tasks of over 50 ms. */
  longTasks: number[];
}

/** tinygrad's kernel, mended, under as many names as it takes. */
function generated(lines: number): string {
  const start = tinygrad.indexOf(".visible");
  const one = tinygrad.slice(start).replaceAll("sqrt.approx", "sqrt.rn");
  const copy = (_: unknown, index: number) => one.replace(".entry ", `.entry k${index}_`) + "\n";
  return tinygrad.slice(0, start) + Array.from({ length: Math.ceil(lines / one.split("\n").length) }, copy).join("");
}

function cases(): [name: string, text: string, tab: string][] {
  const files = process.env.BENCH_FILES?.split("\n").filter(Boolean) ?? [];
  if (files.length > 0) return files.map((file) => [basename(file), readFileSync(file, "utf8"), "Problems"]);
  return [
    ["small", generated(1000), "Problems"],
    ["large", generated(50_000), "Problems"],
    ["large, matrix shown", generated(50_000), "Where it runs"],
    ["large, every line wrong", kernel("sqrt.approx.f64 %fd0, %fd1;\n".repeat(50_000)), "Problems"],
  ];
}

/** From the key's own time stamp until the probe's line gains or loses its tint in the DOM. */
function record(editor: Element, probe: string): Timings {
  const timings: Timings = { edits: [], longTasks: [] };
  const isMarked = () => [...editor.querySelectorAll(".cm-faultyLine")].some((line) => line.textContent.includes(probe));
  let [pressed, wasMarked] = [0, isMarked()];
  window.addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    if (isMarked() === wasMarked) return;
    timings.edits.push(performance.now() - pressed);
    wasMarked = !wasMarked;
    editor.dispatchEvent(new Event("marked"));
  }).observe(editor, { subtree: true, childList: true, attributes: true });
  new PerformanceObserver((list) => timings.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
  return timings;
}

async function edit(home: Home, editor: Locator, key: string): Promise<void> {
  const wait = await editor.evaluateHandle((content) => ({
    marked: new Promise((resolve) => {
      content.addEventListener("marked", resolve, { once: true });
    }),
  }));
  await home.page.keyboard.press(key);
  await wait.evaluate(({ marked }) => marked);
  await home.page.waitForTimeout(PAUSE_MS);
}

async function openAtProbe(home: Home, text: string, tab: string): Promise<void> {
  const probed = text.replace(/\.address_size.*\n/, `$&.entry probe() {\n${PROBE}\n}\n`);
  expect(probed, "the module needs an .address_size line").not.toBe(text);
  await home.open(`?cuda=12.9&gpu=${/\.target\s+(\w+)/.exec(text)?.[1] ?? ""}`);
  await home.openFile("bench.ptx", probed);
  await expect(home.example).toContainText("Draft: bench.ptx");
  await home.show(tab);
  await home.editor.press("ControlOrMeta+Home");
  await home.editor.getByText("// probe").click();
  await home.page.keyboard.press("Home");
  await home.page.mouse.move(0, 0);
}

for (const [name, text, tab] of cases()) {
  test(name, async ({ home }) => {
    await openAtProbe(home, text, tab);
    const timings = await home.editor.evaluateHandle(record, "// probe");
    for (let count = 0; count < EDITS; count++) await edit(home, home.editor, count % 2 === 0 ? "x" : "Backspace");

    const { edits, longTasks } = await timings.jsonValue();
    const ms = (share: number) => edits.toSorted((a, b) => a - b)[Math.floor(share * (EDITS - 1))]?.toFixed(1) ?? "";
    const size = `${text.split("\n").length} lines, ${Math.round(text.length / 1000)} KB`;
    const longest = longTasks.length > 0 ? ` (longest ${Math.max(...longTasks)} ms)` : "";
    console.log(`${name} (${size}): median ${ms(0.5)} ms, 90th percentile ${ms(0.9)}, worst ${ms(1)}`);
    console.log(`  main-thread tasks over 50 ms in ${EDITS} edits: ${longTasks.length}${longest}`);
  });
}
