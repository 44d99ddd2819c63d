import {
  button,
  cell,
  cellsWith,
  chooseFile,
  downloaded,
  expect,
  expectMarks,
  expectStones,
  play,
  test,
  visit,
} from "./fixtures.js";

/** Intrudes in the carrier until the proof has connected. */
async function resist(page) {
  const remark = page.locator(".remark");
  await expect(remark).toHaveText(/Your move/);
  while ((await remark.textContent()).includes("Your move")) {
    const [intrusion] = (await cellsWith(page, ":has(.carrier)")).split(" ");
    await play(page, intrusion);
    await expect(remark).toHaveText(new RegExp(`answers ${intrusion} with`));
  }
  await expect(remark).toHaveText(/The proof holds/);
}

test("from the map to an opening, whose proof cannot be beaten @main", async ({ page }) => {
  await page.goto("/proofs");
  await expect(page.getByRole("heading", { name: "The openings of 7×7" })).toBeVisible();
  await page.getByLabel("Columns").selectOption("4");
  await expectMarks(page, "win", "d1 c2 b3 a4");
  await cell(page, "c2").click();
  await expect(page.getByRole("heading", { name: "4×4, opening c2" })).toBeVisible();
  await expectStones(page, "c2", "");
  await page.getByRole("button", { name: "bridge: c1 d1" }).hover();
  await expectMarks(page, "focus", "c1 d1");
  await expect(page.getByRole("button", { name: "ziggurat: 8 cells" })).toBeVisible();
  await play(page, "c1");
  await expectStones(page, "d1 c2", "c1");
  await page.reload();
  await expectStones(page, "d1 c2", "c1");
  await resist(page);
  await expect(page.locator(".lit").first()).toBeVisible();
  await button(page, "Start again").click();
  await expectStones(page, "c2", "");
});

test("the centre of 9x9 is shipped, and answers", async ({ page }) => {
  await page.goto("/proofs");
  await page.getByRole("link", { name: "9×9" }).click();
  await expect(page.getByRole("heading", { name: "9×9, opening e5" })).toBeVisible();
  await expect(page.locator(".remark")).toHaveText(/Your move/);
  await play(page, "f3");
  await expect(page.locator(".remark")).toHaveText(/answers f3 with/);
  await page.goto("/analyse#9,e5");
  await expect(page.getByText("This is from the book of verified proofs.")).toBeVisible();
});

test("the swap map of a large board is marked as estimates", async ({ page }) => {
  await page.goto("/proofs");
  await page.getByRole("link", { name: "Estimates" }).click();
  await expect(page.locator(".board .mark.estimate")).toHaveCount(169);
  await expect(page.locator(".panel .estimated")).toContainText("The fairest first moves are");
  await expect(page.locator(".proven, .board .win, .board .loss")).toHaveCount(0);
  await cell(page, "g7").hover();
  await expect(page.locator(".remark .estimated")).toContainText("so swap it");
  await page.getByLabel("Columns").selectOption("4");
  await expectMarks(page, "estimate.black", "d1 c2 b3 a4");
  await play(page, "a1");
  await expectStones(page, "a1", "");
});

test("the map of 8x8 says that its proofs are elsewhere, and leads to the analysis", async ({
  page,
}) => {
  await page.goto("/proofs");
  await page.getByLabel("Columns").selectOption("8");
  await expect(page.getByText("wins with 32 of the 64 first moves")).toBeVisible();
  await expect(page.getByText("too large to come with it")).toBeVisible();
  await cell(page, "c3").click();
  await expect(page).toHaveURL(/analyse/);
  await expectStones(page, "c3", "");
});

test("the map of 9x9 says which verdicts are from the book", async ({ page }) => {
  await page.goto("/proofs#map=9x9");
  await expect(page.getByText("wins with 53 of the 81 first moves")).toBeVisible();
  await cell(page, "a3").hover();
  await expect(page.locator(".remark")).toHaveText("a3: White wins, by a verdict from the book.");
  await cell(page, "e5").click();
  await expect(page).toHaveURL(/#proof=9x9-e5/);
});

test("a losing opening is refuted at once, and its tree leads the board", async ({ page }) => {
  await page.goto("/proofs#proof=5x5-a1");
  await expect(page.locator(".remark")).toHaveText(/White plays \w+. Your move, as Black/);
  const tree = page.locator(".proof-tree");
  await tree.getByRole("button").first().click();
  await expect(page.locator("[data-stone=white]")).toHaveCount(2);
  await tree.locator("ul ul").getByRole("button").first().click();
  await expect(page.locator("[data-stone=white]")).toHaveCount(3);
  await expect(page.getByRole("row", { name: /Longest line/ })).toHaveText(/at most \d+ moves/);
  await button(page, "Verify").click();
  await expect(page.getByRole("region", { name: "The proof", exact: true })).toContainText(
    /Valid: \d+ steps checked/,
  );
});

test("a proof file is opened, and a false or foreign one is refused", async ({ page }) => {
  await page.goto("/proofs#proof=3x3-b2");
  const file = await downloaded(page, button(page, "Download"));
  await chooseFile(page, "Open a proof…", "mine.proof", file);
  await expect(page).toHaveURL(/#proof=[0-9a-f]{16}$/);
  await expect(page.getByRole("heading", { name: "mine.proof, 3×3" })).toBeVisible();
  await resist(page);
  // Byte 13 is the opening stone's cell.
  await chooseFile(page, "Open a proof…", "<b>false.proof", Buffer.from(file).fill(0, 13, 14));
  await expect(page.locator(".fault")).toContainText(
    "<b>false.proof: the proof is not valid: step",
  );
  await expect(page.locator("main :is(.proven, .board, [download])")).toHaveCount(0);
  await chooseFile(page, "Open a proof…", "notes.txt", "hello");
  await expect(page.locator(".fault")).toContainText("notes.txt: this is not a proof file");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "mine.proof, 3×3" })).toBeVisible();
});

test("templates are played from the catalogue, and one's own is judged @main", async ({ page }) => {
  await page.goto("/proofs#template");
  await page.getByRole("link", { name: /III-1-a/ }).click();
  await expectStones(page, "c1", "");
  await expect(page.locator(".stage [data-cell]")).toHaveCount(9);
  expect(`${await downloaded(page, button(page, "Download SVG"))}`).toContain("<svg");
  await resist(page);
  await page.getByRole("link", { name: "Edit a copy" }).click();
  await expect(page.getByText("It holds, and needs every cell.")).toBeVisible();
  await page.getByRole("textbox").fill("  B\n . .\n. . .\n=====");
  await button(page, "Check").click();
  await expect(page.getByText("It does not hold.")).toBeVisible();
  await expectMarks(page, "win", "b3");
  await page.getByRole("textbox").fill("B ?");
  await button(page, "Check").click();
  await expect(page.locator(".fault")).toContainText(/Line 1, column 3/);
});

test("a template's verdict and proof go with its text, which is kept", async ({ page }) => {
  const findings = page.locator("main :is(.proven, .board, [download])");
  const text = page.getByRole("textbox");
  await page.goto("/proofs#diagram");
  await expect(page.getByText("It holds, and needs every cell.")).toBeVisible();
  await text.press("End");
  await text.pressSequentially(" W");
  await expect(page.getByText("not checked yet")).toBeVisible();
  await expect(findings).toHaveCount(0);
  await text.press("Backspace");
  await text.press("Backspace");
  await expect(page.getByText("It holds, and needs every cell.")).toBeVisible();

  await text.fill("B ?");
  await button(page, "Check").click();
  await expect(page.locator(".fault")).toBeVisible();
  await expect(findings).toHaveCount(0);
  await visit(page, "Templates");
  await page.getByRole("link", { name: "check one of your own" }).click();
  await expect(text).toHaveValue("B ?");
});

test("an interior template has its name and its longest line", async ({ page }) => {
  await page.goto("/proofs#template=bridge");
  await expect(page.getByRole("button", { name: /^bridge: / })).toBeVisible();
  await expect(page.getByRole("row", { name: /Longest line/ })).toHaveText(/at most 2 moves/);
  await page.goto("/proofs#template=wheel");
  await expect(page.getByRole("row", { name: /Longest line/ })).toHaveText(/at most [3-9] moves/);
});

test("a missing map is said to be missing for as long as its size is chosen", async ({ page }) => {
  await page.goto("/proofs#map=4x4");
  await expectMarks(page, "win", "d1 c2 b3 a4");
  await page.getByLabel("Rows").selectOption("8");
  await expect(page.getByText("No map of 4x8 is shipped")).toBeVisible();
  await expect(page.locator("main :is(.proven, .mark)")).toHaveCount(0);
  await page.getByLabel("Columns").selectOption("8");
  await expect(page.getByText("wins with 32 of the 64 first moves")).toBeVisible();
  await expect(page.getByText("No map of")).toHaveCount(0);
});

test("a proof's address is followed up to its fault, and its tab returns to it", async ({
  page,
}) => {
  await page.goto("/proofs#proof=4x4-c2&moves=c1,c1");
  await expect(page.getByRole("alert")).toContainText("Move 2, c1: this is not an empty cell");
  await expectStones(page, "d1 c2", "c1");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await visit(page, "Templates");
  await expect(page.locator(".tile").first()).toBeVisible();
  await visit(page, "Openings");
  await expectStones(page, "d1 c2", "c1");
});
