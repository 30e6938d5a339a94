import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test as base } from "@playwright/test";
import axe from "axe-core";

export const PAGE = new URL("../dist/index.html", import.meta.url);
export const PHONE = { width: 390, height: 720 };
export const LAPTOP = { width: 1280, height: 800 };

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

export const logs = (flags: string, count: number) =>
  Array.from({ length: count }, (_, seed) => command(`simulate ${flags} --seed ${seed}`)).join("");

/** It waits for the screen, lest a file be dropped on the one before. */
export async function goTo(page: Page, name: string) {
  await page.getByRole("link", { name }).click();
  await expect(page.getByRole("link", { name })).toHaveAttribute("aria-current", "page");
}

/** `strong` would first have to learn each game, so only its own test leaves it on. */
export const playAtRandom = (page: Page) =>
  page.getByLabel("Both sides play").selectOption("random");

export async function openDesign(page: Page) {
  await page.goto(`${PAGE.href}#design`);
  await playAtRandom(page);
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });

/** Playwright hears of no download in Firefox, so there it is looked for in its folder. */
async function downloadedTo(folder: string, press: () => Promise<void>) {
  await press();
  const isWhole = (name: string) =>
    !name.endsWith(".part") && statSync(join(folder, name)).size > 0;
  await expect.poll(() => readdirSync(folder).map(isWhole)).toEqual([true]);
  const [name] = readdirSync(folder);
  const path = test.info().outputPath(name);
  renameSync(join(folder, name), path);
  return { path, name, text: readFileSync(path, "utf8") };
}

export async function downloaded(page: Page, name: string) {
  const folder = test.info().project.use.launchOptions?.downloadsPath;
  if (folder) return downloadedTo(folder, () => button(page, name).click());
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = await download.path();
  return { path, name: download.suggestedFilename(), text: readFileSync(path, "utf8") };
}

/** As in a browser, the files land only if the page has said that it takes them. */
export async function drop(page: Page, files: Record<string, Buffer | string>) {
  const contents = Object.entries(files).map(([name, it]) => [name, [...Buffer.from(it)]] as const);
  const isTaken = await page.locator("h1").evaluate((target, contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of contents)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const isCancelled = (type: string) =>
      !target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    return isCancelled("dragover") && isCancelled("drop");
  }, contents);
  expect(isTaken).toBe(true);
}

export async function paste(page: Page, text: string) {
  await page.getByLabel("Paste what it printed").click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

export const slider = (page: Page) => page.getByLabel("Position in the battle");
export const choices = (page: Page) => page.locator(".choice[aria-disabled=false]");
export const bare = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Goes to the battle's start, and stays there. */
export async function rewind(page: Page) {
  for (const key of ["End", "Home"]) await slider(page).press(key);
}

export async function shownLog(page: Page) {
  await slider(page).press("End");
  const lines = await page.locator(".log :is(.headline, .detail)").allTextContents();
  return lines.map((it) => it.trim());
}

/** Takes the first choice that is allowed, by its key, and skips to the end of the answer. */
export async function move(page: Page) {
  const key = await choices(page).first().locator("kbd").innerText();
  const before = await slider(page).getAttribute("max");
  await page.keyboard.press(key);
  await expect(slider(page)).not.toHaveAttribute("max", before!);
  await slider(page).press("End");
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
