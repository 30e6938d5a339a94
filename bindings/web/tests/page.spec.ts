import { statSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  append,
  button,
  expectAccessible,
  expectNoSidewaysScroll,
  LAPTOP,
  PAGE,
  PHONE,
  playAtRandom,
  test,
} from "./support";

test("the page is one file under 4 MB", () => expect(statSync(PAGE).size).toBeLessThan(4_000_000));

for (const [colorScheme, viewport] of [
  ["light", LAPTOP],
  ["dark", PHONE],
] as const) {
  test(`every screen is accessible and fits, ${colorScheme} at ${viewport.width} px`, async ({
    page,
  }) => {
    const look = async () => {
      await expectAccessible(page);
      await expectNoSidewaysScroll(page);
    };
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(PAGE.href);
    await button(page, "Step on").click();
    await button(page, "Take over").click();
    await expect(page.locator(".choice").first()).toBeVisible();
    await look();

    await page.getByRole("link", { name: "Check" }).click();
    await expect(page.getByText("Bite has power")).toBeVisible();
    await look();
    await button(page, /See line/)
      .first()
      .click();
    await expect(page.getByRole("heading", { name: "example.log" })).toBeVisible();
    await look();

    await page.getByRole("link", { name: "Design" }).click();
    await playAtRandom(page);
    await page.getByLabel("Game", { exact: true }).selectOption("powers");
    await append(page, "\nmokepon.bramblet.hp=200\nskill.strike.cots=1");
    await expect(page.locator(".outcome")).toContainText("Most changed");
    await look();
  });
}

test("it opens on a battle in motion, unless motion is to be reduced", async ({ page }) => {
  await page.goto(PAGE.href);
  await expect(page.getByText("Turn 2", { exact: true })).toBeVisible();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.reload();
  await button(page, "Step on").click();
  await expect(page.locator(".cue").first()).toBeVisible();
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test("the chosen theme wins over the system's, and is kept", async ({ page }) => {
  await page.goto(PAGE.href);
  await page.getByLabel("Theme").selectOption("dark");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 19, 26)");
});
