import { readFile } from "node:fs/promises";
import {
  button,
  cell,
  cellsWith,
  expect,
  expectAccessible,
  expectMarks,
  expectStones,
  play,
  test,
  visit,
} from "./fixtures.js";

const remark = (page) => page.locator(".remark");

test.use({ viewport: { width: 360, height: 740 } });

test("the walk follows the reader's colours to a chain", async ({ page }) => {
  await page.goto("/learn");
  await expect(remark(page)).toContainText("has a chain");
  await expectAccessible(page);
  await page.getByLabel("Columns").selectOption("2");
  await expect(page.locator("[data-cell]")).toHaveCount(4);
  await button(page, "Empty the board").click();
  await expect(remark(page)).toContainText("in front of a1");
  await play(page, "a1 a2");
  await expect(remark(page)).toContainText("Black has a chain");
  await cell(page, "a2").click();
  await play(page, "b1");
  await expect(remark(page)).toContainText("in front of b2");
  await cell(page, "b1").click();
  await expect(remark(page)).toContainText("White has a chain");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await button(page, "Watch the walk").click();
  await page.clock.runFor(100);
  await expect(page.locator(".lit")).toHaveCount(0);
  await page.clock.runFor(2000);
  await expect.poll(() => cellsWith(page, ":has(.lit)")).toBe("b1 a2");
});

test("the fixed point follows the reader's map", async ({ page }) => {
  await page.goto("/learn#topic=fixed-points");
  await button(page, "Shrink it").click();
  await page.getByLabel("Tolerance").selectOption("0.0001");
  await page.getByLabel("Scale").fill("0");
  // Everything goes to one point: the centre, shifted.
  await expect(remark(page)).toContainText(
    /stops at \(0\.6(39|40)\d, 0\.(599|600)\d\), which goes to \(0\.6400, 0\.6000\)/,
  );
  await page.getByLabel("Shift down").focus();
  await expect(page.locator(".unit-square").first()).toBeInViewport({ ratio: 0.99 });
  await expectAccessible(page);
});

test("a stolen strategy loses one of its two games", async ({ page }) => {
  await page.goto("/learn#topic=stealing");
  await button(page, "Next move").click();
  await expect(remark(page)).toContainText("2. White follows the strategy");
  await page.getByRole("combobox", { name: "Strategy" }).selectOption("solver");
  await page.locator("[role=grid] [data-cell=a1]").click();
  await expect(remark(page)).toContainText("spare stone on a1");
  await expect(page.locator("[data-stone=none] .last")).toHaveCount(0);
  await button(page, "To the end").click();
  await expect(remark(page)).toContainText(
    "White wins, so the strategy has lost the game in the mirror",
  );
  await expectAccessible(page);
});

test("the arguments quote their theorems as Lean has them", async ({ page }) => {
  const source = await readFile(new URL("../../lean/Hex/Theorems.lean", import.meta.url), "utf8");
  for (const [topic, count] of [
    ["no-draws", 1],
    ["stealing", 4],
  ]) {
    await page.goto(`/learn#topic=${topic}`);
    const theorems = page.getByRole("region", { name: "Proved in Lean" }).locator("details");
    await expect(theorems).toHaveCount(count);
    for (const theorem of await theorems.all()) {
      await theorem.locator("summary").click();
      await expect(theorem.locator("pre")).toBeVisible();
      expect(source).toContain(`\n${await theorem.locator("pre").textContent()} :=\n`);
    }
    await expectAccessible(page);
  }
});

test("the pairing answers each move with its partner, and wins", async ({ page }) => {
  await page.goto("/learn#topic=pairing");
  await page.getByLabel("Size").selectOption("2x3");
  await expect(page.locator("[data-cell]")).toHaveCount(6);
  await play(page, "a1 a2");
  await expectStones(page, "a1 a2", "a3 b3");
  await expect(remark(page)).toContainText("White has won");
  await expectAccessible(page);
  await button(page, "Undo").click();
  await expectStones(page, "a1", "b3");
});

test("counts are exact, and say what is left out", async ({ page }) => {
  await page.goto("/learn#topic=counting");
  await expect(page.locator(".counts b")).toHaveText([
    "6,046",
    "3,050",
    "5,514",
    "2,781",
    "257,760",
  ]);
  await page.getByLabel("Columns").selectOption("53");
  await expect(page.getByText("Left out")).toHaveCount(2);
  await page.locator("summary").first().click();
  await expect(page.locator(".digits").first()).toHaveText(/^[\d,]{1700,}$/);
  await expectAccessible(page);
});

test("an exercise refutes a wrong move, and can be won @main", async ({ page }) => {
  await page.goto("/learn#topic=playing");
  await play(page, "a1");
  await expect(remark(page)).toContainText("Proven a1 loses");
  await page.reload();
  await expect(remark(page)).toContainText("Proven a1 loses");
  await button(page, "Undo").click();
  await expect(cell(page, "a1")).toHaveAttribute("data-stone", "none");
  await button(page, "Hint").click();
  await expectMarks(page, "win", "d4");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Ladders", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ladders");
  while (!(await remark(page).textContent()).includes("Connected, with help")) {
    await button(page, "Hint").click();
    await play(page, (await cellsWith(page, ":has(.mark.win)")).split(" ").at(-1));
  }
  await page.getByRole("link", { name: "Next exercise" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ladder escapes");
});

test("the swap is judged like any move", async ({ page }) => {
  for (const [name, verdict] of [
    ["swap", "wins"],
    ["swap-again", "loses"],
  ]) {
    await page.goto(`/learn#topic=playing&exercise=${name}`);
    await expect(page.locator(".lead")).toContainText(name === "swap" ? "b2" : "a3");
    await button(page, "Swap").click();
    await expect(remark(page)).toContainText(`Proven swap ${verdict}`);
  }
});

test("a stolen game says when the mirror has no winner", async ({ page }) => {
  await page.goto("/learn#topic=stealing");
  await page.getByRole("combobox", { name: "Board" }).selectOption("2");
  await expect(page.locator("[data-cell]")).toHaveCount(8);
  await page.locator("[role=grid] [data-cell=b1]").click();
  await expect(remark(page)).toContainText("spare stone on b1");
  await button(page, "To the end").click();
  await expect(remark(page)).toContainText(/Black wins.*the game in the mirror is unfinished/);
  await expect(page.locator("[role=img] .lit")).toHaveCount(0);
});

test("what was set up in each topic outlives the others and a reload", async ({ page }) => {
  await page.goto("/learn");
  await button(page, "Empty the board").click();
  await play(page, "a1");
  await visit(page, "Fixed points");
  await page.getByLabel("Scale").fill("0");
  await expect(remark(page)).toContainText("goes to (0.6000, 0.5600)");
  await visit(page, "Strategy stealing");
  await button(page, "Next move").click();
  await visit(page, "Pairing");
  await play(page, "a1");
  await visit(page, "Counting");
  await page.getByLabel("Columns").selectOption("2");
  await visit(page, "How to play well");
  await visit(page, "Ladders");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ladders");
  await visit(page, "No draws");

  await page.reload();
  await expectStones(page, "a1", "");
  for (const [topic, words] of [
    ["Fixed points", "goes to (0.6000, 0.5600)"],
    ["Strategy stealing", "2. White follows"],
    ["Pairing", "White answers a1"],
    ["Counting", "On 2×2"],
  ]) {
    await visit(page, topic);
    await expect(remark(page)).toContainText(words);
  }
  await visit(page, "How to play well");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ladders");
});

test("a late answer of one topic does not undo the way to another", async ({ page }) => {
  await page.goto("/learn#topic=pairing");
  await expect(page.locator(".stage .board")).toBeVisible();
  await page.evaluate(async () => {
    const { setAddress } = await import(new URL("common/storage.js", document.scripts[0].src));
    location.hash = "topic=counting";
    setAddress({ topic: "pairing" });
  });
  await expect(page.locator(".counts")).toBeVisible();
});
