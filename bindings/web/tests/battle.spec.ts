import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  bare,
  button,
  command,
  downloaded,
  drop,
  goTo,
  move,
  PAGE,
  shownLog,
  slider,
  test,
} from "./support";

test.use({ reducedMotion: "reduce" });

async function playOut(page: Page) {
  await page.clock.install();
  await button(page, "Take over").click();
  await expect(page.locator(".choice").first()).toBeVisible();
  while (await page.locator(".ground strong").isHidden()) {
    await page.clock.runFor(2000);
    await move(page);
  }
}

for (const pack of ["classic", "duel", "powers", "gear", "league", "saga"]) {
  test(`a seed of ${pack} gives the command's log and record${pack === "league" ? " @firefox" : ""}`, async ({
    page,
  }, info) => {
    const [seed, path] = ["18446744073709551615", info.outputPath("game.json")];
    const log = command(
      `simulate --data ${pack} --seed ${seed} --battle 2 --enemy-policy greedy --record`,
      path,
    );
    await page.goto(`${PAGE.href}#battle?data=${pack}&seed=${seed}&battle=2&enemyPolicy=greedy`);
    expect(await shownLog(page)).toEqual(bare(log));
    expect((await downloaded(page, "Download log")).text).toBe(log);
    const record = (await downloaded(page, "Download record")).text;
    expect(JSON.parse(record)).toEqual(JSON.parse(readFileSync(path, "utf8")));
  });

  test(`a log and a record of ${pack} can be watched, and taken over`, async ({ page }, info) => {
    const path = info.outputPath("game.json");
    const log = command(`simulate --data ${pack} --seed 5 --record`, path);
    await page.goto(`${PAGE.href}#battle?data=${pack}`);
    for (const [name, bytes] of [
      ["a.log", Buffer.from(`\ufeff${log}`, "utf16le")],
      ["a.json", readFileSync(path)],
    ] as const) {
      await drop(page, { [name]: bytes });
      await expect(page.getByRole("heading", { name })).toBeVisible();
      expect(await shownLog(page)).toEqual(bare(log));
      await slider(page).fill("2");
      await button(page, "Take over").click();
      await expect(page.locator(".choice").first()).toBeVisible();
    }
  });
}

test("`strong` plays as it does in the command", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?data=powers&seed=3&policy=strong`);
  expect(await shownLog(page)).toEqual(
    bare(command("simulate --data powers --seed 3 --policy strong")),
  );
});

test("stepping shows the bars and each sum", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?seed=3&player=Impike&enemy=Frostback`);
  const hp = page.getByRole("group", { name: "The enemy" }).getByRole("meter", { name: "hp" });
  await expect(hp).toHaveAttribute("aria-valuenow", "230");
  await slider(page).press("End");
  await expect(hp).not.toHaveAttribute("aria-valuenow", "230");
  const explained = command("simulate --seed 3 --player Impike --enemy Frostback --explain");
  const sums = bare(explained).filter((line) => line.startsWith("· "));
  expect(await page.locator(".log .sum").allTextContents()).toEqual(sums.map((it) => it.slice(2)));
});

for (const side of ["player", "enemy"]) {
  test(`a team battle is played by keys as the ${side}, and its record replays`, async ({
    page,
  }) => {
    await page.goto(`${PAGE.href}#battle?data=league&seed=1&teamSize=2`);
    await slider(page).fill("1");
    await page.getByLabel("Play as the").selectOption(side);
    await playOut(page);
    const { path } = await downloaded(page, "Download record");
    const told = bare(command("replay", path));
    // The game's last line speaks to the player.
    if (side === "enemy")
      told.push(`You ${told.pop() === "You win" ? "lose" : "win"}, as the enemy`);
    expect(await shownLog(page)).toEqual(told);
  });
}

test("a hint gives each action's chance", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?data=duel&seed=1`);
  await button(page, "Take over").click();
  await button(page, "Hint").click();
  await expect(page.getByText("Chance of winning:")).toContainText("exact");
  await expect(page.locator(".choice.best")).toContainText(/wins \d+\.\d%/);
});

test("a link holds the set-up, and a game that is not bundled", async ({ page, browser }) => {
  await page.goto(PAGE.href);
  await drop(page, { "mine.game": command("export duel").replaceAll("Monk", "Friar") });
  await expect(page.locator(".command")).toContainText("mine.game");
  await page.getByLabel("Player, or a team").fill("friar");
  await page.getByLabel("Seed", { exact: true }).fill("12");
  await page.keyboard.press("Enter");
  await page.waitForURL(/seed=12/);
  const other = await browser.newPage();
  await other.goto(page.url());
  expect(await shownLog(other)).toEqual(await shownLog(page));
  await expect(other.locator(".plate.player h2")).toHaveText("Friar");
});

test("the form offers a game's named teams", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?data=league&seed=1`);
  await page.getByLabel("Player’s team").selectOption("Poachers");
  await page.getByLabel("Enemy’s team").selectOption("Outriders");
  await page.getByRole("button", { name: "Watch", exact: true }).click();
  await expect(page.locator(".command")).toContainText("--player Poachers --enemy Outriders");
  await page.getByLabel("Game", { exact: true }).selectOption("classic");
  await expect(page.getByLabel("Player’s team")).toBeHidden();
});

test("a bad set-up, link or log gets its message", async ({ page }) => {
  const alert = page.locator(".notice.error");
  await page.goto(`${PAGE.href}#battle?player=Owlit`);
  await expect(alert).toContainText("Player: there is no creature `Owlit`; did you mean `Owlet`?");
  await page.getByLabel("Player, or a team").clear();
  await page.getByLabel("Enemy’s items").pressSequentially("coffee\n");
  await expect(alert).toContainText(/^error: Enemy’s items: .* on the Design screen/);
  await expect(alert).not.toContainText("--");
  await drop(page, { "notes.txt": "nothing here" });
  await expect(alert).toContainText("notes.txt: no line opens a battle of this game");
  await page.goto(`${PAGE.href}#battle?files=AAAA`);
  await expect(alert).toContainText("this link cannot be read");
});

test("a log finds its own game, and its wrong line is shown at its place", async ({ page }) => {
  await page.goto(PAGE.href);
  await drop(page, { "theirs.log": command("simulate --seed 83 --patch owner-turns") });
  const notice = page.locator(".notice.error").first();
  await expect(notice).toContainText("theirs.log:54");
  await expect(notice).toContainText("expected 44: 1 × 61 × 50 ÷ 68");
  await slider(page).press("End");
  await expect(page.locator(".log .rest")).toContainText("line 54Hit Dozelk for 22 damage!");
  await button(page, "Find what rules").click();
  await expect(page.locator(".verdict")).toContainText("theirs.log");
});

test("a log in a guessed encoding says which", async ({ page }) => {
  await page.goto(PAGE.href);
  const log = `# Mon combat préféré, à côté de la forêt\n${command("simulate --seed 1")}`;
  await drop(page, { "a.log": Buffer.from(log, "latin1") });
  await expect(page.getByRole("heading", { name: "a.log" })).toBeVisible();
  await expect(page.locator(".notice.note")).toContainText("a.log is not UTF-8, so it was read as");
});

test("a log that Check already has is diagnosed with the game that it was watched in", async ({
  page,
}) => {
  const log = command("simulate --data gear --seed 1 --set battle.damageScale=60");
  await page.goto(`${PAGE.href}#check`);
  await drop(page, { "a.log": log });
  await expect(page.locator(".notice.error")).toBeVisible();
  await goTo(page, "Battle");
  await expect(slider(page)).toBeVisible();
  await drop(page, { "a.log": log });
  await button(page, "Find what rules").click();
  await expect(page.getByLabel("Its game")).toHaveValue("gear");
});
