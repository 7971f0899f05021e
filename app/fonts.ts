// `jiti app/fonts.ts FOLDER` cuts the fonts of a published site down to what the page uses.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import subsetFont from "subset-font";

/** As `app/theme.css` declares them. */
const WEIGHTS = { min: 400, max: 700 };
/** Every character that the Latin files have stays, since the user's text may hold any. */
const CHARACTERS = String.fromCharCode(...Array(0xd800).keys());

const FONTS = [
  { file: "inter/inter-latin-wght-normal.woff2", noLayoutClosure: false },
  // Half of this file is ligatures, which the page turns off.
  { file: "jetbrains-mono/jetbrains-mono-latin-wght-normal.woff2", noLayoutClosure: true },
];

const [folder = "."] = process.argv.slice(2);
for (const { file, noLayoutClosure } of FONTS) {
  const path = join(folder, file);
  const options = { targetFormat: "woff2", variationAxes: { wght: WEIGHTS }, noLayoutClosure } as const;
  await writeFile(path, await subsetFont(await readFile(path), CHARACTERS, options));
}
