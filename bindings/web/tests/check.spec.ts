import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, command, downloaded, drop, PAGE, test } from "./support";

const logs = (flags: string, count: number) =>
  Array.from({ length: count }, (_, seed) => command(`simulate ${flags} --seed ${seed}`)).join("");

test.beforeEach(({ page }) => page.goto(`${PAGE.href}#check`));

test("dropped logs and data get the command's findings and patch", async ({ page }, info) => {
  const data = command("export classic").replaceAll("Owlet", "Éowlet");
  const [game, log] = [info.outputPath("their.game"), info.outputPath("their.log")];
  writeFileSync(game, data);
  const text = logs(`--data ${game} --player Éowlet --set battle.damageScale=60`, 12);
  writeFileSync(log, text);
  const expected = JSON.parse(command("diagnose --format json --data", game, log));

  await drop(page, {
    "their.log": Buffer.from(`\ufeff${text}`, "utf16le"),
    "their.game": Buffer.from(data, "latin1"),
  });
  await expect(page.locator(".verdict")).toContainText("their.log");
  const summaries = expected.findings.map((it: { summary: string }) => it.summary);
  await expect(page.locator(".findings h3")).toHaveText(summaries);
  const keys = (patch: string) => patch.split("\n").filter((line) => !line.startsWith("#"));
  expect(keys((await downloaded(page, "Download the patch")).text)).toEqual(keys(expected.patch));

  await button(page, /See line/)
    .first()
    .click();
  await expect(page.locator(".log [aria-current=step]")).toContainText(
    expected.findings[0].example.text,
  );
});

test("a pasted log is diagnosed, and survives a reload", async ({ page }) => {
  await page.getByLabel("Paste what it printed").fill(logs("--terrain path", 2));
  await page.reload();
  await expect(page.locator(".verdict")).toContainText("no departure from the rules shows");
  await expect(page.locator(".verdict")).toContainText("2 of 2 battles are lawful.");
});

test("what cannot be read gets the command's message, and a name is never markup", async ({
  page,
}) => {
  const [alert, name] = [page.getByRole("alert"), "<img src=x onerror=alert(1)>.log"];
  await drop(page, { [name]: "hello" });
  await expect(alert).toContainText(`${name}: no battle of this game's creatures was found`);
  await drop(page, { "bad.game": command("export classic") + "\nmokepon.0.speed = <b>lots</b>" });
  await expect(alert.locator("mark").first()).toHaveText("<b>lots</b>");
  await expect(alert).toContainText(/bad\.game:\d+/);
  await drop(page, { "book.game": "PK\x03\x04" });
  await expect(alert).toContainText("save the sheet as CSV");
  await expect(page.locator("img, main b")).toHaveCount(0);
});

test("a log that is dropped again takes the place of the old one", async ({ page }) => {
  await drop(page, { "out.log": logs("--set battle.damageScale=60", 3) });
  await expect(page.locator(".verdict h2")).toHaveText("it departs from the rules");
  await drop(page, { "out.log": logs("--terrain path", 2) });
  await expect(page.locator(".verdict")).toContainText("2 of 2 battles are lawful.");
});
