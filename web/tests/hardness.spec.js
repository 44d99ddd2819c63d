import { button, chooseFile, expect, expectAccessible, test, visit } from "./fixtures.js";

const ONE_VARIABLE = "p cnf 1 1\ne 1 0\n-1 0\n";

const remark = (page) => page.locator(".remark");

async function use(page, text) {
  await page.getByRole("textbox").fill(text);
  await button(page, "Use it").click();
}

async function winByHints(page) {
  await expect(remark(page)).toHaveText(/You can win/);
  while (!(await remark(page).textContent()).includes("You have won")) {
    const skip = button(page, "Skip forced moves");
    const before = page.url();
    await ((await skip.isVisible()) && (await skip.isEnabled())
      ? skip
      : button(page, "Play a winning move")
    ).click();
    await expect(page).not.toHaveURL(before);
    await expect(remark(page)).toHaveText(/You (can win|have won)/);
  }
}

test("every stage of a true formula is won by Black", async ({ page }) => {
  await page.goto("/learn#topic=hardness");
  await expect(remark(page)).toHaveText(/The computer took x1 (true|false).*You can win/);
  await expectAccessible(page);
  await use(page, ONE_VARIABLE);
  await expect(page.locator(".formula")).toHaveText("∃x1: (¬x1)");
  await button(page, "x1 true").click();
  await expect(remark(page)).toHaveText(/The computer has won/);
  await page.reload();
  await button(page, "Undo").click();
  await winByHints(page);
  for (const stage of ["Geography", "Planar", "Graph-Hex", "Hex"]) {
    await button(page, stage).click();
    await winByHints(page);
    await expect(page.getByText(/^Chosen so far: x1 false \(Black\)/)).toBeVisible();
  }
});

test("a verdict goes with its formula, which is never lost", async ({ page }) => {
  const editor = page.getByRole("textbox");
  const formula = "there is y: y and not y";
  await page.goto("/learn#topic=hardness");
  await use(page, formula);
  await expect(remark(page)).toHaveText(/Proven The computer can win/);
  await editor.fill("y");
  await expect(page.getByText("The formula has changed")).toBeVisible();
  await expect(page.locator(".proven, canvas, .moves button")).toHaveCount(0);
  await expect(button(page, "Download")).toBeDisabled();

  await visit(page, "Counting");
  await visit(page, "Why it is hard");
  await expect(editor).toHaveValue("y");
  await editor.fill(formula);
  await expect(remark(page)).toHaveText(/Proven The computer can win/);

  await use(page, "for all x: x or z");
  await expect(page.locator(".fault")).toHaveText("Line 1: z has no quantifier.");
  await expect(page.locator(".proven, canvas, .moves button")).toHaveCount(0);
  for (const name of ["Download", "Play a winning move", "Skip forced moves", "Undo"])
    await expect(button(page, name)).toBeDisabled();
  await page.reload();
  await expect(editor).toHaveValue("for all x: x or z");

  const saved = Buffer.from("\ufeff∀p ∃q:\r\np ↔ q", "utf16le");
  await chooseFile(page, "Open a file…", "notepad.txt", saved);
  await expect(page.locator(".formula")).toHaveText("∀p ∃q: (¬p ∨ q) ∧ (p ∨ ¬q)");
  await expect(remark(page)).toHaveText(/You can win/);
});

test("a stage that is too large leaves the others to be played", async ({ page }) => {
  await page.goto("/learn#topic=hardness&stage=hex&text=x");
  await use(page, `∃a b c: ${"(a or b or c)".repeat(20)}`);
  await expect(page.locator(".stage-window")).toContainText("past the limit");
  await button(page, "Geography").click();
  await expect(remark(page)).toHaveText(/You can win/);

  await use(page, "∃a ∀b ∃c: (a | b | c) & (!a | b | !c) & (a | !b | !c)");
  await button(page, "Planar").click();
  await expect(remark(page)).toHaveText(/You can win/);
});

test("the Hex stage fits a phone, names its choices, and takes a click", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/learn#topic=hardness&stage=hex&text=y");
  const frame = page.locator(".stage-window");
  const overflow = () => frame.evaluate((own) => own.scrollHeight - own.clientHeight);
  await expect(page.locator(".moves button")).toContainText(["(y true)", "(y false)"]);
  expect(await overflow()).toBe(0);
  await page.getByRole("button", { name: "(y false)" }).click();
  await expect(remark(page)).toHaveText(/The computer can win/);
  await expect(frame).toBeInViewport({ ratio: 0.99 });

  const next = await page.locator(".moves button").first().textContent();
  await button(page, "Close up").click();
  expect(await overflow()).toBeGreaterThan(0);
  await frame.click();
  await expect(page).toHaveURL(new RegExp(`,${next},`));
  await button(page, "Fit").click();
  await expect.poll(overflow).toBe(0);

  await page.getByLabel("Any move").focus();
  await page.keyboard.press("End");
  const last = await page.getByLabel("Any move").inputValue();
  await button(page, "Take it").click();
  await expect(page).toHaveURL(new RegExp(`,${last}(,|$)`));
  await expectAccessible(page);
});

test("the Shannon game offers every move to the keyboard, on one's own graph too", async ({
  page,
}) => {
  await page.goto("/learn#topic=shannon");
  await expect(page.locator(".moves button")).toHaveText([..."abcdefgh"]);
  await button(page, "h").press("Enter");
  await expect(page.locator(".moves button")).toHaveCount(6);
  await page.keyboard.press("Tab");
  await expect(page.locator(".moves button").first()).toBeFocused();

  await page.goto("/learn#topic=shannon&stage=shannon&moves=e,g,nowhere");
  await expect(page.getByRole("alert").last()).toContainText('Move 3: "nowhere" is not a move');
  await expect(page.locator(".moves button")).toHaveText([..."abcdfh"]);

  await use(page, "s <b> constructor\nt <b> constructor");
  await expect(page.locator(".moves button")).toHaveText(["<b>", "constructor"]);
  await winByHints(page);
  await expectAccessible(page);
});
