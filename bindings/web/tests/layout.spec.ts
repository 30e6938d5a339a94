// What matters is in view.
import { expect, type Locator } from "@playwright/test";
import { append, button, choices, LAPTOP, PAGE, PHONE, rewind, slider, test } from "./support";

async function expectInView(...all: Locator[]) {
  for (const some of all) {
    await expect(some.first()).toBeVisible();
    for (const it of await some.all()) await expect(it).toBeInViewport({ ratio: 0.99 });
  }
}

/** Unlike Playwright's click, it scrolls nothing. */
async function tap(target: Locator) {
  const { x, y, width, height } = (await target.boundingBox())!;
  await target.page().mouse.click(x + width / 2, y + height / 2);
}

for (const viewport of [PHONE, LAPTOP]) {
  test(`a takeover's bars, moves and hint fit at ${viewport.width} px @firefox`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await page.goto(PAGE.href);
    await rewind(page);
    await button(page, "Take over").click();
    const shown = [page.getByRole("meter"), page.locator(".choice")];
    await expectInView(...shown);
    await expect(button(page, "Hint")).toBeEnabled();
    await tap(button(page, "Hint"));
    await expectInView(page.getByRole("progressbar"), button(page, "Stop"), ...shown);
    await tap(button(page, "Stop"));
    await expect(page.getByText("Stopped.")).toBeVisible();

    await tap(page.locator(".plate.enemy"));
    await expect(choices(page).first()).toBeVisible();
    await page.keyboard.press("1");
    await expect(slider(page)).toHaveAttribute("max", "1");
    await expectInView(...shown);
  });
}

test("a digit that is typed in the form is no move", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?data=duel&seed=1`);
  await button(page, "Take over").click();
  await expect(choices(page).first()).toBeVisible();
  await page.getByLabel("Turn limit").pressSequentially("1");
  await expect(page.getByLabel("Turn limit")).toHaveValue("1");
});

test("what an edit did is in view, and its error lies over the map @firefox", async ({ page }) => {
  await page.goto(`${PAGE.href}#design`);
  await tap(page.locator(".heatmap tbody td").nth(1));
  await append(page, "\nmokepon.owlet.hp=300");
  await expect(page.locator(".outcome")).toContainText("Owlet +");
  await expect(page.locator(".square")).toContainText("Owlet");
  await expectInView(
    page.locator(".heatmap"),
    page.locator(".square"),
    page.locator(".ranking"),
    page.locator(".outcome"),
  );

  await page.keyboard.type("\nmokepon.0.traits = Bleding");
  await expectInView(page.locator(".notice.error"));
  await page.locator(".cm-lintRange-error").hover();
  const tip = page.locator(".cm-diagnostic");
  await expectInView(tip);
  const isOnTop = await tip.evaluate((it) => {
    const { left, right, top } = it.getBoundingClientRect();
    return [left + 5, (left + right) / 2, right - 5].every((x) =>
      it.contains(document.elementFromPoint(x, top + 5)),
    );
  });
  expect(isOnTop).toBe(true);
});
