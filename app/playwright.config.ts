import { defineConfig } from "@playwright/test";

// `cargo xtask test` builds dist/, and sets CHROMIUM unless Playwright's own is to be used.
const executablePath = process.env.CHROMIUM;

export default defineConfig({
  testDir: "e2e",
  outputDir: "../target/e2e",
  reporter: "list",
  forbidOnly: true,
  // Playwright would take half the cores, which on a small machine is one.
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    // A service worker would answer past `page.route`. The offline tests allow it.
    serviceWorkers: "block",
    viewport: { width: 1360, height: 860 },
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
});
