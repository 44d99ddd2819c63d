import {
  button,
  cell,
  cellsWith,
  downloaded,
  expect,
  expectAccessible,
  expectMarks,
  expectStones,
  openText,
  play,
  test,
} from "./fixtures.js";

const remark = (page) => page.locator(".remark");

test("the trainer punishes a slip, and resists to the end", async ({ page }) => {
  await page.goto("/puzzles");
  await page.getByRole("link", { name: /Hein's third/ }).click();
  await expect(page.getByText("By Piet Hein")).toBeVisible();
  await play(page, "a1");
  await expect(remark(page)).toContainText("a1 loses to");
  await button(page, "Undo").click();
  await expectStones(page, "c3 f3 d5", "b1 b5");
  await play(page, "e2");
  await expect(remark(page)).toContainText("e2 wins");
  await page.setViewportSize({ width: 360, height: 740 });
  await expectAccessible(page);
  await page.reload();
  await expect(cell(page, "e2")).toHaveAttribute("data-stone", "white");
  while (!(await remark(page).textContent()).includes("Connected")) {
    await button(page, "Show a winning move").click();
    await expect(page.locator(".stage .mark.win")).toBeVisible();
    await play(page, await cellsWith(page, ":has(.mark.win)"));
    await expect(remark(page)).toHaveText(/go on|Connected, with help/);
  }
});

test("a composed series is solved, remembered and printed", async ({ page }) => {
  await page.goto("/puzzles");
  await page.getByLabel("Columns").selectOption("4");
  await page.getByLabel("How many").selectOption("7");
  await page.getByLabel("Seed").fill("3");
  await button(page, "Compose").click();
  await expect(page.getByText("Composed 7 puzzles from seed 3")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: /No\. 2/ }).click();
  await page.getByRole("link", { name: "Tries and duals" }).click();
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Sound: only");

  await page.getByRole("link", { name: "Print" }).click();
  await expect(page.locator(".paper")).toHaveCount(3);
  await expect(page.locator(".paper .mark.win")).toHaveCount(7);
  await expectAccessible(page);
  const printed = async () =>
    (await page.pdf({ format: "Letter" })).toString("latin1").match(/\/Type \/Page\b/g).length;
  expect(await printed()).toBe(3);
  await page.getByLabel("What to print").selectOption("A pad of blank boards");
  await page.getByRole("combobox", { name: "Pages" }).selectOption("2");
  await expect(page.locator(".paper .board")).toHaveCount(12);
  expect(await printed()).toBe(2);

  await page.goto("/puzzles#size=2x2&black=b1&white=a2&turn=black");
  await play(page, "b2");
  await expect(remark(page)).toHaveText("Solved!");
});

test("a composer's check follows the stones", async ({ page }) => {
  await page.goto("/puzzles#check&size=4x4");
  const verdict = page.getByRole("region", { name: "Verdict" });
  await button(page, "Check").click();
  await expect(verdict).toContainText("Unsound: d1, c2, b3, a4 all win");
  await expectMarks(page, "win", "d1 c2 b3 a4");
  await expectAccessible(page);
  expect(`${await downloaded(page, button(page, "Save SGF"))}`).toContain("A dual");
  await play(page, "c2");
  await expect(verdict).toBeHidden();
  await button(page, "Check").click();
  await expect(verdict).toContainText("so does a pass");
  await page.getByLabel("To play and win").selectOption("white");
  await button(page, "Check").click();
  await expect(verdict).toContainText("No solution");
  await verdict.getByRole("link", { name: "Analyse" }).click();
  await expect(page.locator(".tree")).toBeVisible();
  await expectStones(page, "c2", "");

  await page.goto("/puzzles#size=4x4&black=z9");
  await expect(page.locator("main .fault")).toContainText("z9 is off the 4x4 board");
});

test("a composer picks a game of a collection, and exports a link and a picture", async ({
  page,
}) => {
  await page.goto("/puzzles#check&size=4x4");
  await openText(page, "(;SZ[3]AB[a1])(;SZ[3]AB[b1]AW[a2]PL[W])");
  await page.getByLabel("Which of its 2 games?").fill("2");
  await button(page, "Go on").click();
  await expectStones(page, "b1", "a2");
  await openText(page, "20 a1");
  await expect(page.getByRole("alert")).toContainText("at most 19×19");
  await button(page, "Export…").click();
  await expect(page.getByLabel("HexWorld link")).toHaveValue(/^https:\/\/hexworld.org.*#3,b1a2/);
  expect(`${await downloaded(page, button(page, "Download SVG"))}`).toContain("<svg");
});
