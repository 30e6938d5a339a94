import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, type Page, test as base } from "@playwright/test";
import axe from "axe-core";

export const PAGE = new URL("../dist/index.html", import.meta.url);
export const PHONE = { width: 390, height: 844 };

/** Every test also holds the page to no uncaught error, no dialog and no request. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (it) => /^(file|blob|data):/.test(it.url()) || faults.push(it.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function command(words: string, ...more: string[]) {
  const line = [...words.split(" "), ...more];
  const run = spawnSync(process.env.MOKEPON ?? "mokepon", line, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  expect([0, 1], run.stderr).toContain(run.status);
  return run.stdout;
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });

export async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = await download.path();
  return { path, name: download.suggestedFilename(), text: readFileSync(path, "utf8") };
}

export async function drop(page: Page, files: Record<string, Buffer | string>) {
  const contents = Object.entries(files).map(([name, it]) => [name, [...Buffer.from(it)]] as const);
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of contents)
      transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, contents);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

export async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  expect(
    violations.map((it) => `${it.id}: ${it.nodes[0].html} ${it.nodes[0].failureSummary}`),
  ).toEqual([]);
}

export async function expectNoSidewaysScroll(page: Page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()!.width);
}

export const editor = (page: Page) => page.getByLabel("The game’s data");

/** Types at the end of the data, once the editor has drawn that part. */
export async function append(page: Page, text: string) {
  await editor(page).press("Control+End");
  await expect(page.locator(".cm-activeLine")).toBeInViewport();
  await page.keyboard.type(text);
}
