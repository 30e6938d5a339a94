import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

function onPath(...names: string[]): string {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}

// The headless shell opens a page for half the work.
const chromium =
  process.env.CHROMIUM ??
  onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");
const firefox = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  reporter: "dot",
  use: { viewport: { width: 1280, height: 800 } },
  projects: [
    {
      name: "chromium",
      use: { launchOptions: { executablePath: chromium }, permissions: ["clipboard-write"] },
    },
    {
      name: "firefox",
      grep: /@firefox/,
      // This channel drives an ordinary Firefox, by WebDriver BiDi.
      // Playwright is held at 1.64, since later ones send a command that Firefox 153 does not know.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: {
          executablePath: firefox,
          downloadsPath: `${import.meta.dirname}/test-results/downloads-${process.env.TEST_PARALLEL_INDEX}`,
        },
      },
    },
  ],
});
