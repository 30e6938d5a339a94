import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const findChromium =
  "command -v chromium || command -v chromium-browser || command -v google-chrome";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  reporter: "dot",
  use: {
    viewport: { width: 1360, height: 900 },
    launchOptions: {
      executablePath:
        process.env.CHROMIUM ??
        execFileSync("sh", ["-c", findChromium], { encoding: "utf8" }).trim(),
    },
  },
});
