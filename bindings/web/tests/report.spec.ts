// The page that `mokepon balance --html` writes.
import { writeFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { command, expectAccessible, expectNoSidewaysScroll, PHONE, test } from "./support";

const LONG = "Wide".repeat(25);

async function open(page: Page, flags: string) {
  const path = test.info().outputPath("report.html");
  const quick = flags.includes("--policy") ? "" : " --policy random,greedy";
  command(`balance --seed 1 ${flags}${quick} --html`, path);
  await page.goto(`file://${path}`);
}

function roster(names: string[]) {
  const path = test.info().outputPath("roster.csv");
  const row = (name: string, at: number) =>
    `${name},${40 + 3 * at},20,60,60,50,50,Bite|Wait,NORMAL\n`;
  writeFileSync(
    path,
    `name,hp,energy,strength,accuracy,defence,dodge,skills,type\n${names.map(row).join("")}`,
  );
  return `--data ${path}`;
}

const numbered = (count: number) => Array.from({ length: count }, (_, at) => `Beast${at}`);
const squares = (page: Page) => page.locator(".heatmap:visible td[data-tip]");

/** Its text, and whether all of it is inside the window. */
function tipOf(square: Locator) {
  return square.evaluate((it) => {
    const { content, position, left, right, top, bottom } = getComputedStyle(it, "::after");
    const isInView =
      position === "fixed" && [left, right, top, bottom].every((edge) => parseFloat(edge) >= 0);
    return { content, isInView };
  });
}

test("Tab reaches a square, which gives its exact rate and interval", async ({ page }) => {
  await open(page, "--data gear --battles 50");
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Tab");
  await expect(squares(page).first()).toBeFocused();
  expect((await tipOf(squares(page).first())).content).toMatch(
    /wins [\d.]+% \([\d.]+% to [\d.]+%\)/,
  );
});

test("a map is one tab stop, and arrow keys cross it and its blocks @firefox", async ({ page }) => {
  await open(page, `${roster(numbered(40))} --battles 1 --policy random`);
  await page.getByRole("radio", { checked: true }).press("Tab");
  await expect(squares(page).first()).toBeFocused();
  await page.keyboard.press("ArrowDown");
  for (let presses = 0; presses < 21; presses++) await page.keyboard.press("ArrowRight");
  const square = page.locator(".heatmap").nth(1).locator("tbody tr").nth(1).locator("td").nth(1);
  await expect(square).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("group", { name: "Ranking" })).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await expect(square).toBeFocused();
});

test("no two long names read alike, on a phone or on paper", async ({ page }) => {
  const names = numbered(12).map((it) => `Ancient Guardian of the Northern ${it} Wastes`);
  await open(page, `${roster(names)} --battles 1 --policy random`);
  await page.setViewportSize(PHONE);
  for (const media of ["screen", "print"] as const) {
    await page.emulateMedia({ media });
    const cut = await page
      .locator(".name:visible")
      .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth + 3).length);
    expect(cut).toBe(0);
  }
  const shown = (within: Locator) => within.locator(".name").allInnerTexts();
  expect((await shown(page.getByRole("group", { name: "Ranking" }))).sort()).toEqual(names.sort());
  for (const edge of ["thead", "tbody"])
    expect(new Set(await shown(page.locator(`.heatmap:visible ${edge}`))).size).toBe(12);
});

test("a name that is written from right to left leaves the figures after it", async ({ page }) => {
  await open(
    page,
    `${roster(["نمر", "أسد"])} --battles 20 --policy random --compare mokepon.0.hp=90`,
  );
  const line = page.locator("li:has(code)", { hasText: "نمر" }).first();
  const isInOrder = await line.evaluate((it) => {
    const [walker, lefts] = [document.createTreeWalker(it, NodeFilter.SHOW_TEXT), [] as number[]];
    while (walker.nextNode() && !walker.currentNode.parentElement!.closest("code")) {
      const range = new Range();
      range.selectNode(walker.currentNode);
      lefts.push(range.getBoundingClientRect().left);
    }
    return lefts.length > 2 && lefts.every((left, at) => at === 0 || left > lefts[at - 1]);
  });
  expect(isInOrder).toBe(true);
  const loose = await page.locator("main").evaluate((main) => {
    main.querySelectorAll("bdi").forEach((it) => it.remove());
    return main.textContent.match(/.{0,30}\p{Script=Arabic}+/gu);
  });
  expect(loose).toBeNull();
});

test("print has colour, the terrain's name, and every column and policy", async ({ page }) => {
  await open(page, `${roster(numbered(60))} --battles 3`);
  await page.getByRole("radio", { name: "water" }).check();
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  // The 186 mm that A4 leaves inside the margins.
  await page.setViewportSize({ width: 703, height: 1000 });
  await expectNoSidewaysScroll(page);
  await expect(page.locator("figcaption:visible")).toContainText(["on water", "on water"]);
  await expect(page.locator("h2:visible", { hasText: "Matchups" })).toContainText([
    "random",
    "greedy",
  ]);
  await expect(page.locator(".heatmap:visible thead th")).toHaveCount(2 * 60);
  await expect(squares(page).last()).toHaveCSS("print-color-adjust", "exact");
  await expect(squares(page).last()).toHaveCSS("color", "rgb(20, 24, 29)");
  const edges = await page
    .locator(".heatmap:visible")
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().right));
  expect(Math.max(...edges)).toBeLessThanOrEqual(703);
});

test("a tip is readable in the last column, and at 390 px, where the page fits", async ({
  page,
}) => {
  await open(page, "--battles 5 --compare refresh");
  await squares(page).last().hover();
  expect(await tipOf(squares(page).last())).toMatchObject({ isInView: true, content: /against/ });
  await page.setViewportSize(PHONE);
  await squares(page).nth(23).click();
  await page.mouse.move(0, 0);
  expect(await tipOf(squares(page).nth(23))).toMatchObject({ isInView: true, content: /against/ });
  await expectNoSidewaysScroll(page);
});

test("of 100 creatures all can be found, and their names stay in view", async ({ page }) => {
  const data = roster(numbered(100));
  await open(page, `${data} --battles 1 --policy random`);
  await expect(page.locator(".heatmap:visible thead th")).toHaveCount(100);
  const last = page.locator(".heatmap:visible").last();
  for (const viewport of [page.viewportSize()!, PHONE]) {
    await page.setViewportSize(viewport);
    await last
      .locator("td")
      .last()
      .evaluate((it) => it.scrollIntoView({ block: "end", inline: "end" }));
    await expect(last.locator("thead th").last()).toBeInViewport();
    await expect(last.locator("tbody th").last()).toBeInViewport();
  }
  await open(page, `${data} --battles 1 --policy random --player Beast50`);
  await expect(squares(page)).toHaveCount(2 * 100);
});

test("a long name is shortened, and a Japanese one stands upright", async ({ page }) => {
  await open(page, `${roster([LONG, "フクロウ", "Ann"])} --battles 5`);
  await expect(squares(page).last()).toBeInViewport();
  const names = page.locator(".heatmap:visible thead .name");
  expect((await names.filter({ hasText: "Wide" }).boundingBox())!.height).toBeLessThan(120);
  await expect(names.filter({ hasText: "フクロウ" })).toHaveCSS("transform", "none");
  await expect(names.filter({ hasText: "フクロウ" })).toHaveCSS("writing-mode", "vertical-rl");
  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
});

test("with --player a tip names the seat", async ({ page }) => {
  await open(page, "--battles 5 --player Owlet");
  await expect(squares(page).first()).toHaveAttribute("data-tip", /^Owlet as the player against /);
  await expect(squares(page).last()).toHaveAttribute("data-tip", /^Owlet as the enemy against /);
});

test("a change of policy keeps the terrain", async ({ page }) => {
  await open(page, "--data gear --battles 5");
  await page.getByRole("radio", { name: "rocks" }).check();
  await page.getByRole("radio", { name: "greedy against greedy" }).check();
  await expect(page.locator("figcaption:visible")).toContainText("on rocks");
  await expect(page.locator("h2:visible").first()).toContainText("greedy against greedy");
});

test("--compare and --sweep have a heatmap of the change, and mark the present value", async ({
  page,
}) => {
  await open(page, "--battles 30 --policy random --compare mokepon.owlet.dodge=69");
  await expect(page.locator("figcaption:visible").first()).toContainText(/The change .* in points/);
  await expect(squares(page).first()).toHaveAttribute("data-tip", /±[\d.]+ points/);
  expect((await page.content()).includes("-0.00")).toBe(false);

  await open(page, "--battles 20 --policy random --sweep skill.lance.cost=3..5");
  await expect(page.locator(".sweep thead th")).toHaveText([
    "Creature",
    "Now: 4",
    "3",
    "4 (now)",
    "5",
  ]);
  await page.getByLabel("5", { exact: true }).check();
  await expect(page.locator("h2:visible", { hasText: "The change at" })).toContainText("at 5");
});

test("draws look like draws, and only a rate of all is 100", async ({ page }) => {
  await open(page, "--battles 30 --policy random --max-turns 8 --set battle.damageScale=20");
  const all = await squares(page).evaluateAll((all) =>
    all.map((it) => {
      const [won, lost, drawn] = /(\d+) won, (\d+) lost, (\d+) drawn/
        .exec(it.dataset.tip!)!
        .slice(1)
        .map(Number);
      const style = getComputedStyle(it);
      return {
        won,
        lost,
        drawn,
        label: it.textContent,
        lean: +style.getPropertyValue("--lean"),
        striped: style.backgroundImage !== "none",
      };
    }),
  );
  const drawn = all.filter((it) => it.drawn > 100 && it.won === it.lost);
  expect(drawn.length).toBeGreaterThan(0);
  expect(drawn.filter((it) => it.lean !== 0 || !it.striped)).toEqual([]);

  await open(
    page,
    "--battles 100 --policy random --player Owlet --set mokepon.owlet.hp=1000 --set mokepon.owlet.strength=100",
  );
  const nearly = squares(page).and(page.locator("[data-tip*='499 won']"));
  await expect(nearly.first()).toHaveText(">99");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`it is accessible in ${colorScheme} mode, with a contrast of 4.5 on every shade`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await open(page, `${roster(numbered(6))} --battles 10 --sweep mokepon.0.hp=20,400`);
    await expect(page.locator("body")).toHaveCSS(
      "background-color",
      colorScheme === "dark" ? "rgb(20, 23, 28)" : "rgb(255, 255, 255)",
    );
    // The two ends of the scale, which have the least contrast, are in the key.
    await expect(page.locator(".swatch:visible").last()).toHaveAttribute("style", "--lean:1");
    await expectAccessible(page);
  });
}
