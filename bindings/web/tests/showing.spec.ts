// What is on show is what the user gets.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  bare,
  button,
  choices,
  command,
  drop,
  goTo,
  logs,
  move,
  openDesign,
  PAGE,
  paste,
  playAtRandom,
  rewind,
  shownLog,
  slider,
  test,
} from "./support";

async function copiedLink(page: Page) {
  await button(page, "Copy a link").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  const field = page.getByLabel("Turn limit");
  await field.press("Control+a");
  await field.press("Control+v");
  return field.inputValue();
}

test("the link and the address are of the battle on show @firefox", async ({ page, browser }) => {
  await page.goto(`${PAGE.href}#battle?data=duel&seed=12`);
  await expect(slider(page)).toBeVisible();
  await goTo(page, "Battle");
  expect(await copiedLink(page)).toBe(`${PAGE.href}#battle?data=duel&seed=12`);
  await expect(page).toHaveURL(/seed=12$/);

  await rewind(page);
  await button(page, "Take over").click();
  await move(page);
  const link = await copiedLink(page);
  await expect(page).toHaveURL(link);
  const other = await browser.newPage();
  await other.goto(link);
  await expect(other.getByRole("heading", { name: "Your move" })).toBeVisible();
  expect(await shownLog(other)).toEqual(await shownLog(page));
  await other.close();
});

test("a link opens its battle, though its seed is already in the form", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?data=classic&seed=1`);
  await expect(slider(page)).toBeVisible();
  await page.getByLabel("Seed", { exact: true }).pressSequentially("2");
  const seed = await page.getByLabel("Seed", { exact: true }).inputValue();
  await page.goto(`${PAGE.href}#battle?data=classic&seed=${seed}`);
  await expect(page.locator(".command")).toContainText(`--seed ${seed}`);
  expect(await shownLog(page)).toEqual(bare(command(`simulate --seed ${seed}`)));
});

test("a second tap on a move is no second move", async ({ page }) => {
  await page.clock.install();
  await page.goto(`${PAGE.href}#battle?data=league&seed=1`);
  await rewind(page);
  await button(page, "Take over").click();
  await choices(page).first().hover();
  await page.clock.pauseAt(Date.now() + 60_000);
  for (let tap = 0; tap < 2; tap++) {
    await page.mouse.down();
    await page.mouse.up();
    await expect(page).toHaveURL(/action=/);
  }
  await page.clock.resume();
  await expect(choices(page).first()).toBeVisible();
  await expect(slider(page)).toHaveAttribute("max", "1");
});

test("a patch changes the rules of the battle on show, and nothing else", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?seed=3&player=Impike&enemy=Frostback&policy=greedy`);
  await expect(slider(page)).toBeVisible();
  await page.getByLabel("Player, or a team").fill("Owlet");
  await drop(page, { "p.patch": "mokepon.impike.hp=300" });
  await expect(page.locator(".command")).toContainText("p.patch");
  const flags = "--seed 3 --player Impike --enemy Frostback --policy greedy";
  expect(await shownLog(page)).toEqual(
    bare(command(`simulate ${flags} --set mokepon.impike.hp=300`)),
  );

  await drop(page, { "a.log": command("simulate --seed 83 --set battle.damageScale=60") });
  await expect(page.locator(".notice.error").first()).toContainText("a.log");
  await drop(page, { "p.patch": "battle.damageScale=60" });
  await expect(page.locator(".notice.error")).toHaveCount(0);
  await expect(page.getByRole("heading", { name: "a.log" })).toBeVisible();
});

test("no file of several is passed over", async ({ page }, info) => {
  const path = info.outputPath("c.json");
  const [first, second] = [
    command("simulate --seed 1 --record", path),
    command("simulate --data duel --seed 2"),
  ];
  await page.goto(PAGE.href);
  await drop(page, { "a.log": first, "b.log": second });
  await expect(page.getByRole("heading", { name: "a.log" })).toBeVisible();
  await button(page, "b.log").click();
  await expect(page.getByRole("heading", { name: "b.log" })).toBeVisible();
  expect(await shownLog(page)).toEqual(bare(second));

  await goTo(page, "Check");
  await drop(page, { "a.log": first, "c.json": readFileSync(path) });
  await expect(page.locator(".verdict")).toContainText("a.log");
  await button(page, "Watch c.json").click();
  await expect(page.getByRole("heading", { name: "c.json" })).toBeVisible();
});

test("a game's own roster with one number changed is compared with that game", async ({ page }) => {
  await openDesign(page);
  await drop(page, {
    "roster.csv": command("list creatures --format csv --set mokepon.owlet.hp=300"),
  });
  await expect(page.locator(".ranking tbody tr").first()).toContainText(/Owlet.*stronger/);
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("classic");
});

test("a roster on the Battle screen says whom it leaves out", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?seed=1`);
  await expect(slider(page)).toBeVisible();
  await drop(page, { "r.csv": command("list creatures --format csv --set mokepon.owlet=") });
  await expect(page.locator(".notice")).toContainText("Owlet");
});

test("an emptied text box leaves no verdict @firefox", async ({ page }) => {
  await page.goto(`${PAGE.href}#check`);
  await paste(page, logs("--terrain path", 1));
  await expect(page.locator(".verdict")).toContainText("pasted text");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await expect(page.getByText("There is nothing to check yet.")).toBeVisible();
  await expect(page.locator(".verdict")).toBeHidden();
});

test("a win as the enemy is a win", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?seed=3&player=Impike&enemy=Frostback`);
  await expect(slider(page)).toBeVisible();
  await drop(page, { "p.patch": "mokepon.impike.hp=1\nmokepon.frostback.skills=Bite" });
  await expect(page.locator(".command")).toContainText("p.patch");
  await rewind(page);
  await page.getByLabel("Play as the").selectOption("enemy");
  await button(page, "Take over").click();
  while (await page.locator(".ground strong").isHidden()) await move(page);
  await expect(page.locator(".ground")).toHaveText("You win");
  await expect(page.locator("main")).not.toContainText("You lose");
});

test("a battle that is still to come is not stood in for by the last one", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?data=duel&seed=1`);
  await expect(slider(page)).toBeVisible();
  await goTo(page, "Design");
  await playAtRandom(page);
  const watch = button(page, "Watch a win");
  await expect(watch).toBeVisible();
  await page.evaluate(() => (Worker.prototype.postMessage = () => undefined));
  await watch.click();
  await expect(button(page, "Stop")).toBeVisible();
  await expect(slider(page)).toBeHidden();
});

test("a game's own pools, stats, costs and cooldowns are on show", async ({ page }) => {
  await page.goto(`${PAGE.href}#battle?data=saga&seed=1&player=Pyromancer&enemy=Knight`);
  await expect(slider(page)).toBeVisible();
  await rewind(page);
  await button(page, "Take over").click();
  const plate = page.getByRole("group", { name: "The player" });
  const fireball = page.locator(".choice", { hasText: "Fireball" });
  await expect(plate.getByRole("meter", { name: "mana" })).toBeVisible();
  await expect(plate).toContainText(/magic \d+/);
  await expect(fireball).toContainText(/−\d+\smana/);
  await move(page);
  await expect(plate).toContainText("Fireball ready after 1 action");
  await expect(fireball).toContainText("ready after 1 action");
});
