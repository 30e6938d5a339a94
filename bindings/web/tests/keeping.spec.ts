// No work is lost: to another tab, a reload, a drop or a change of screen.
import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  append,
  bare,
  button,
  command,
  downloaded,
  drop,
  editor,
  goTo,
  logs,
  move,
  openDesign,
  PAGE,
  paste,
  rewind,
  shownLog,
  slider,
  test,
} from "./support";

const chooseGame = (page: Page, name: string) =>
  page.getByLabel("Game", { exact: true }).selectOption(name);

test("typing with two tabs open loses no character @firefox", async ({ page, context }) => {
  const idle = await context.newPage();
  await openDesign(idle);
  await editor(idle).press("Control+End");
  await idle.evaluate(() =>
    addEventListener("storage", () => (document.body.dataset.heard = "yes")),
  );
  await openDesign(page);
  await page.bringToFront();
  await page.evaluate(() =>
    addEventListener("storage", () => (document.body.dataset.heard = "yes")),
  );
  await append(page, "\nmokepon.owlet.hp=300");
  await expect(idle.locator("body")).toHaveAttribute("data-heard");
  await idle.bringToFront();
  await expect(editor(idle)).toContainText("mokepon.owlet.hp=300");
  await expect(page.locator("body")).not.toHaveAttribute("data-heard");

  await chooseGame(idle, "duel");
  await append(idle, "# other");
  await page.bringToFront();
  await expect(page.getByRole("option", { name: "duel (edited)" })).toBeAttached();
  await page.reload();
  expect((await downloaded(page, "Download")).text).toBe(
    `${command("export classic")}\nmokepon.owlet.hp=300`,
  );
});

test("each game's revert can be undone, and a closed file's cannot", async ({ page }) => {
  await openDesign(page);
  const editAndRevert = async (text: string) => {
    await append(page, text);
    await button(page, "Revert").click();
    await expect(button(page, "Undo revert")).toBeVisible();
  };
  await editAndRevert("# mine");
  expect((await downloaded(page, "Download")).text).toBe(command("export classic"));
  await chooseGame(page, "duel");
  await editAndRevert("# other");
  await page.reload();
  await chooseGame(page, "classic");
  await button(page, "Undo revert").click();
  expect((await downloaded(page, "Download")).text).toBe(`${command("export classic")}# mine`);

  await drop(page, { "my.game": command("export duel") });
  await expect(button(page, "Close")).toBeVisible();
  await editAndRevert("# closed");
  await button(page, "Close").click();
  await drop(page, { "my.game": command("export gear") });
  await expect(button(page, "Close")).toBeVisible();
  await expect(button(page, "Undo revert")).toBeHidden();
  await editor(page).press("Control+z");
  expect((await downloaded(page, "Download")).text).toBe(command("export gear"));
});

test("what the last release stored is still there", async ({ page }) => {
  await page.addInitScript((text) => {
    const kept = {
      files: [{ name: "my.game", text }],
      reverted: { name: "my.game", text: `${text}# mine` },
      "designed-game": "my.game",
      pasted: "my log",
    };
    for (const [key, it] of Object.entries(kept))
      localStorage.setItem(`mokepon.${key}`, JSON.stringify(it));
  }, command("export duel"));
  await openDesign(page);
  await button(page, "Undo revert").click();
  expect((await downloaded(page, "Download")).text).toBe(`${command("export duel")}# mine`);
  await goTo(page, "Check");
  await expect(page.getByLabel("Paste what it printed")).toHaveValue("my log");
});

test("a roster says which edit it overwrote, and can be undone", async ({ page }) => {
  await openDesign(page);
  await append(page, "\nmokepon.owlet.hp=300");
  await drop(page, { "roster.csv": command("list creatures --format csv") });
  await expect(page.getByRole("list", { name: "Changes" }).getByRole("listitem")).toHaveText([
    /^mokepon\.Owlet\.hp: 300 → \d+ overwrites your edit$/,
  ]);
  await button(page, "Undo").click();
  expect((await downloaded(page, "Download")).text).toBe(
    `${command("export classic")}\nmokepon.owlet.hp=300`,
  );
});

test("the editor keeps its place and its history over a battle @firefox", async ({ page }) => {
  await openDesign(page);
  await append(page, "#mine");
  await button(page, /Watch a/)
    .first()
    .click();
  await expect(slider(page)).toBeVisible();
  await page.goBack();
  await expect(page.locator(".cm-activeLine")).toHaveText("#mine");
  await expect(page.locator(".cm-activeLine")).toBeInViewport();
  await editor(page).press("Control+z");
  await expect(page.locator(".cm-activeLine")).not.toHaveText("#mine");
});

for (const [source, tag] of [
  ["seed", ""],
  ["log", " @firefox"],
]) {
  test(`a game played on from a ${source} outlasts a reload and another battle${tag}`, async ({
    page,
  }) => {
    await page.goto(`${PAGE.href}#battle?data=duel&seed=1`);
    if (source === "log") {
      await drop(page, { "a.log": command("simulate --data duel --seed 2") });
      await expect(page.getByRole("heading", { name: "a.log" })).toBeVisible();
    }
    await rewind(page);
    await button(page, "Take over").click();
    await move(page);
    await move(page);
    const played = await shownLog(page);
    await page.reload();
    await expect(page.getByRole("heading", { name: "Your move" })).toBeVisible();
    expect(await shownLog(page)).toEqual(played);

    await button(page, "Back to watching").click();
    await button(page, "Roll a new seed").click();
    await expect(page).toHaveURL(/seed=\d{2}/);
    await button(page, "Resume").click();
    await expect(page.getByRole("heading", { name: "Your move" })).toBeVisible();
    expect(await shownLog(page)).toEqual(played);
  });
}

test("a verdict outlasts a reload, and a new tab says which log it lacks", async ({
  page,
  context,
}) => {
  await page.goto(`${PAGE.href}#check`);
  await paste(page, logs("--terrain path", 1));
  await expect(page.locator(".verdict")).toContainText("no departure from the rules shows");
  await drop(page, { "bad.log": logs("--set battle.damageScale=60", 3) });
  await expect(page.locator(".verdict h2")).toHaveText("it departs from the rules");
  await page.reload();
  await expect(page.locator(".verdict h2")).toHaveText("it departs from the rules");
  const other = await context.newPage();
  await other.goto(`${PAGE.href}#check`);
  await expect(other.locator(".notice.error")).toContainText("not checked: bad.log");
});

test("a patch that grows keeps the rules that it had", async ({ page }, info) => {
  const flags = "--player Owlet --enemy Impike --terrain path --set message.miss=Whiff!";
  const [first, second] = [logs(flags, 6), logs(`${flags} --set battle.damageScale=60`, 6)];
  await page.goto(`${PAGE.href}#check`);
  await drop(page, { "a.log": first });
  await expect(page.locator(".verdict")).toContainText("a.log");
  const patch = await downloaded(page, "Download the patch");
  await drop(page, { [patch.name]: patch.text, "a.log": second });
  await expect(page.locator(".verdict")).toContainText("classic with program.patch");
  const { path, text } = await downloaded(page, "Download the patch");
  expect(text).toContain(patch.text);
  writeFileSync(info.outputPath("a.log"), second);
  expect(command("diagnose --patch", path, info.outputPath("a.log"))).toContain(
    "no departure from the rules shows",
  );
});

for (const [pack, name] of [
  ["classic", "a.log"],
  ["league", "a.log"],
  ["classic", "a.json"],
]) {
  test(`the log of a takeover of ${pack}'s ${name} is the whole battle`, async ({ page }, info) => {
    const record = info.outputPath("a.json");
    const log = command(`simulate --data ${pack} --seed 5 --record`, record);
    await page.goto(`${PAGE.href}#battle?data=${pack}`);
    await drop(page, { [name]: name === "a.log" ? log : readFileSync(record) });
    await expect(page.getByRole("heading", { name })).toBeVisible();
    await slider(page).fill("2");
    await button(page, "Take over").click();
    await move(page);
    const { path, text } = await downloaded(page, "Download log");
    expect(bare(text)).toEqual(await shownLog(page));
    const checked = JSON.parse(command(`replay --data ${pack} --format json`, path));
    expect(JSON.stringify(checked)).toMatch(/"verdict":"(ok|unfinished)"/);
  });
}
