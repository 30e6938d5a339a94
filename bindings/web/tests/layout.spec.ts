// What matters is in view.
import { expect, type Locator } from "@playwright/test";
import {
  append,
  button,
  choices,
  drop,
  LAPTOP,
  logs,
  openDesign,
  PAGE,
  PHONE,
  rewind,
  slider,
  test,
} from "./support";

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

/** However quick the engine is, a hint then lasts until it is stopped. */
function holdHints() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (call) {
    const data = { kind: "progress", progress: { unit: "battles", done: 1, total: 9 } };
    if (call.name === "hint") this.dispatchEvent(new MessageEvent("message", { data }));
    else post.call(this, call);
  };
}

for (const viewport of [PHONE, LAPTOP]) {
  const tag = viewport === PHONE ? " @firefox" : "";
  test(`a takeover's bars, moves and hint fit at ${viewport.width} px${tag}`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await page.goto(PAGE.href);
    await page.evaluate(holdHints);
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

test("a key that is meant for a field is no move", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?data=league&seed=1&teamSize=6`);
  await rewind(page);
  await button(page, "Take over").click();
  await expect(choices(page).last().locator("kbd")).toHaveText("a");
  await page.getByLabel("Against").press("a");
  await page.getByLabel("Turn limit").pressSequentially("1");
  await expect(page.getByLabel("Turn limit")).toHaveValue("1");
  await expect(choices(page).first()).toBeVisible();
  await expect(slider(page)).toHaveAttribute("max", "0");
});

test("on a phone, the request for a data file is in view", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto(`${PAGE.href}#check`);
  const reworded = logs("--data gear", 3).replaceAll(" used ", " tried ");
  await drop(page, { "a.log": reworded });
  await expectInView(page.getByText("drop the data file that your program reads"));
});

test("what an edit did is in view, and its error lies over the map @firefox", async ({ page }) => {
  await openDesign(page);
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

for (const viewport of [PHONE, LAPTOP]) {
  test(`a battle's controls, and the moves of teams of six, fit at ${viewport.width} px`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`${PAGE.href}#battle?data=league&seed=1&teamSize=6`);
    await expectInView(page.getByRole("meter"), slider(page));
    await button(page, "Take over").click();
    await expectInView(page.locator(".choice"), page.getByRole("meter"));
  });
}
