import { expect } from "@playwright/test";
import {
  append,
  button,
  command,
  downloaded,
  drop,
  editor,
  goTo,
  openDesign,
  PAGE,
  test,
} from "./support";

test.beforeEach(({ page }) => openDesign(page));

test("an edit's ranking and change are the command's, and a square opens its battle @firefox", async ({
  page,
}) => {
  await append(page, "\nmokepon.owlet.hp=300");
  const flags =
    "--policy random --battles 100 --seed 1 --format json --compare mokepon.owlet.hp=300";
  const { ranking } = JSON.parse(command(`balance ${flags}`)).results[1];
  const top = page.locator(".ranking tbody tr").first();
  await expect(top).toContainText(`+${(100 * ranking[0].change.value).toFixed(2)} stronger`);
  await expect(top).toContainText(`Owlet${(100 * ranking[0].win).toFixed(2)}%`);

  await page
    .locator(".heatmap tr", { has: page.getByRole("rowheader", { name: "Owlet" }) })
    .locator("td")
    .first()
    .click();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".square")).toContainText(
    /Owlet against Coilfinch.*\+\d+\.\d\d ±.* points/s,
  );
  await button(page, "Watch a win").click();
  await expect(page.locator(".plate.player")).toContainText("Owlet");
  await page.getByLabel("Position in the battle").press("End");
  await expect(page.locator(".ground")).toHaveText("The player wins");
});

test("an error is marked as it is typed, and its place leads to it", async ({ page }) => {
  await append(page, "\n# Öl\nmokepon.0.traits = Bleding");
  await expect(page.locator(".cm-lintRange-error")).toContainText(["Bleding"]);
  await expect(page.locator(".notice.error")).toContainText("did you mean `Bleeding`?");
  await editor(page).press("Control+Home");
  await page.locator(".notice.error button").first().click();
  await page.keyboard.type("Bleeding");
  await expect(page.getByText("The data loads.")).toBeVisible();
});

test("a dropped table in UTF-16 is a game, and is downloaded as Excel reads it", async ({
  page,
}) => {
  const table = command("list creatures --format csv").replace("Owlet", "<i>フクロウ</i>");
  const few = table.split("\n").slice(0, 6).join("\n");
  await drop(page, { "roster.csv": Buffer.from(`\ufeff${few}`, "utf16le") });
  await expect(page.locator(".ranking")).toContainText("<i>フクロウ</i>");
  expect((await downloaded(page, "Download")).text).toBe(`\ufeff${few}`);
});

test("long work shows its progress and stays stopped, and too much is refused", async ({
  page,
}) => {
  // With more battles, a busy machine would refuse this too.
  await page.getByLabel("Both sides play").selectOption("greedy");
  await expect(page.getByRole("progressbar", { name: "Playing" })).toHaveAttribute(
    "value",
    /[1-9]/,
  );
  await button(page, "Stop").click();
  await goTo(page, "Battle");
  await goTo(page, "Design");
  // Longer than the pause after which a run would begin.
  await page.waitForTimeout(600);
  await expect(page.getByText("Stopped.")).toBeVisible();
  await page.getByLabel("Both sides play").selectOption("search");
  await page.getByLabel("Battles a matchup").selectOption("1000");
  await expect(page.locator(".notice.error")).toContainText(
    "this is up to 2,880,000 battles, and may take",
  );
});

test("a failure in the worker is shown and survived, and loses no edit", async ({ page }) => {
  await expect(page.locator(".ranking")).toBeVisible();
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      self.onmessage = () => {
        throw new Error("out of memory");
      };
    });
  }
  await append(page, "\nmokepon.owlet.hp=300");
  for (const lane of ["The data", "The balance"]) {
    const region = page.getByRole("region", { name: lane });
    await expect(region).toContainText(/the engine failed: .*out of memory/);
    await region.getByRole("button", { name: "Try again" }).click();
  }
  await expect(page.locator(".ranking tbody tr").first()).toContainText("Owlet");
  await expect(editor(page)).toContainText("mokepon.owlet.hp=300");
});

test("a dropped patch is an edit of the game", async ({ page }) => {
  await drop(page, { "program.patch": "mokepon.owlet.hp=300" });
  await expect(page.locator(".ranking tbody tr").first()).toContainText(/Owlet.*stronger/);
});

test("a dropped patch's removals hold, and a faulty one changes nothing", async ({ page }) => {
  await expect(page.locator(".ranking")).toContainText("Impike");
  await drop(page, { "less.patch": "mokepon.impike=" });
  await expect(page.locator(".ranking tbody tr")).toHaveCount(23);
  const { text } = await downloaded(page, "Download");
  await drop(page, { "bad.patch": "mokepon.owlet.hp=lots" });
  await expect(page.locator(".notice.error").first()).toContainText(
    "bad.patch does not fit classic",
  );
  expect((await downloaded(page, "Download")).text).toBe(text);
});

test("a table is worked into a game of one's own, with it or after it", async ({ page }) => {
  const roster = "name,hp,skills\nAnn,30,Jab\nBo,40,Jab";
  const stats = ["energy", "strength", "accuracy", "defence", "dodge"];
  const rules = stats.map((stat) => `stat.${stat}.default=9\n`).join("");
  const jab = "skill.jab.name=Jab\nskill.jab.cost=0\nskill.jab.does=hurt 1..9\n";
  await drop(page, { "roster.csv": roster, "own.game": rules + jab });
  await expect(page.locator(".ranking tbody tr").first()).toContainText("Bo");
  await drop(page, { "more.csv": "name,hp\nAnn,90" });
  await expect(page.locator(".ranking tbody tr").first()).toContainText("Ann");
  expect((await downloaded(page, "Download")).text).toContain(`${jab}\nmokepon.0.name=Ann\n`);
});

test("a slip in a table is told, and the game stays", async ({ page }) => {
  await drop(page, { "t.csv": "name,hp\nOwlet,lots" });
  await expect(page.locator(".notice.error").last()).toContainText("is not a whole number");
  await drop(page, { "t.csv": "name,hp,strenght\nOwlet,300,9" });
  await expect(page.locator(".ranking tbody tr").first()).toContainText(/Owlet.*stronger/);
  await expect(page.locator(".notice.warning")).toContainText("did you mean `strength`?");
});

test("another game's roster gets a few errors, which can be dismissed", async ({ page }) => {
  await drop(page, { "league.csv": command("list creatures --data league --format csv") });
  await expect(page.locator(".notice.error:visible")).toHaveCount(3);
  await button(page, "Dismiss").click();
  await expect(page.locator(".notice.error")).toHaveCount(0);
});

test("a patch makes a data file of a table", async ({ page }) => {
  const few = command("list creatures --format csv")
    .split("\n")
    .filter((row, at) => at < 4 || row.startsWith("Owlet"));
  await drop(page, { "r.csv": few.join("\n"), "p.patch": "mokepon.owlet.hp=300" });
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("r.game");
  await expect(editor(page)).toContainText("mokepon.0.name=");
  expect((await downloaded(page, "Download")).name).toBe("edited-r.game");
  await expect(page.locator(".ranking tbody tr").first()).toContainText(/Owlet.*stronger/);
});

test("by default strong plays, and early figures give way to the command's", async ({ page }) => {
  test.slow();
  await page.evaluate(() => {
    sessionStorage.clear();
    localStorage.clear();
    localStorage.setItem("mokepon.designed-game", '"duel"');
  });
  await page.goto(`${PAGE.href}?default#design`);
  await expect(page.getByLabel("Both sides play")).toHaveValue("strong");
  await expect(page.getByText("early figures")).toBeVisible();
  await expect(page.locator(".ranking")).toBeVisible();
  const report = command("balance --data duel --battles 100 --seed 1 --format json");
  const [{ creature, score }] = JSON.parse(report).results[0].ranking;
  // How long learning takes depends on the machine, so only the test's own limit holds here.
  await expect(page.getByText("early figures")).toBeHidden({ timeout: 0 });
  await expect(page.locator(".ranking tbody tr", { hasText: creature })).toContainText(
    `${(100 * score.value).toFixed(2)}%`,
  );
});
