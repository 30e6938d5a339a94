import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, command, downloaded, drop, logs, PAGE, paste, test } from "./support";

const PICTURE = Buffer.from("89504e470d0a1a0a0000000d494844520000000100000001080600", "hex");

test.beforeEach(({ page }) => page.goto(`${PAGE.href}#check`));

test("dropped logs and data get the command's findings and patch @firefox", async ({
  page,
}, info) => {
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
  await expect(page.locator(".notice.note")).toContainText("their.game");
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

test("what cannot be read gets the command's message, and a name is never markup", async ({
  page,
}) => {
  const [alert, name] = [page.locator(".notice.error"), "<img src=x onerror=alert(1)>.log"];
  await drop(page, { [name]: "hello" });
  await expect(alert).toContainText(`${name}: no battle of this game's creatures was found`);
  await drop(page, { "bad.game": command("export classic") + "\nmokepon.0.speed = <b>lots</b>" });
  await expect(alert.locator("mark").first()).toHaveText("<b>lots</b>");
  await expect(alert).toContainText(/bad\.game:\d+/);
  await drop(page, { "book.game": "PK\x03\x04" });
  await expect(alert.first()).toContainText("save the sheet as CSV");
  await expect(page.locator("img, main b")).toHaveCount(0);
});

test("a log that is dropped again takes the place of the old one", async ({ page }) => {
  await drop(page, { "out.log": logs("--set battle.damageScale=60", 3) });
  await expect(page.locator(".verdict h2")).toHaveText("it departs from the rules");
  await drop(page, { "out.log": logs("--terrain path", 2) });
  await expect(page.locator(".verdict")).toContainText("2 of 2 battles are lawful.");
});

test("what is no log gets a next step, and stops no log beside it", async ({ page }) => {
  const notice = page.locator(".notice.error");
  for (const [name, bytes] of [
    ["Main.java", "class Main {}"],
    ["shot.png", PICTURE],
    ["out.txt", "\r\n"],
  ] as const) {
    await drop(page, { [name]: bytes });
    await expect(notice).toContainText(name);
    await expect(notice).toContainText("run your program, and give what it prints");
    await expect(page.locator(".verdict")).toBeHidden();
  }
  const log = logs("--terrain path", 1);
  const twelve = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`${at}.log`, log]));
  await drop(page, { "shot.png": PICTURE, ...twelve });
  await expect(page.locator(".verdict")).toContainText("0.log and 11 more");
  await expect(notice).toContainText("shot.png");
  await button(page, "Dismiss").click();
  await expect(notice).toBeHidden();
  await button(page, "Remove 11.log").click();
  await expect(page.locator(".verdict")).toContainText("0.log and 10 more");
});

test("a data file that is none is refused at once", async ({ page }) => {
  for (const [name, text, why] of [
    ["empty.game", "", "empty.game: it holds no game's data"],
    ["notes.txt", "To do. Buy milk: 2", "notes.txt: it holds no game's data"],
    ["rules.game", "battle.damageScale=60", "the data has no creatures"],
  ]) {
    await expect(page.getByLabel("Its game")).toHaveValue("classic");
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button(page, "Choose a data file").click(),
    ]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await expect(page.locator(".notice.error")).toContainText(why);
  }
});

test("logs of other creatures get a request for their data file", async ({ page }) => {
  await drop(page, { "a.log": logs("--data gear", 3) });
  await expect(page.locator(".notice.error")).toContainText(
    "drop the data file that your program reads",
  );
  await button(page, "Remove a.log").click();
  await button(page, "Show an example").click();
  await expect(page.locator(".verdict")).toContainText("Example");
});

test("findings come in the order of the log's lines", async ({ page }) => {
  let slips = 0;
  const log = command("simulate --seed 83 --terrain path");
  await paste(
    page,
    log.replace(/\d+(?= (damage|points))/g, (it) => (slips++ % 3 ? it : `${+it + 7 * slips}`)),
  );
  await expect(page.locator(".verdict")).toContainText("pasted text");
  const lines = (await button(page, "See line").allInnerTexts()).map((it) =>
    Number(/\d+/.exec(it)),
  );
  expect(lines.length).toBeGreaterThan(2);
  expect(lines).toEqual(lines.toSorted((a, b) => a - b));
});
