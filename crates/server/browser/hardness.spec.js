import { button, expect, expectAccessible, test } from "./fixtures.js";

const ONE_VARIABLE = "p cnf 1 1\ne 1 0\n-1 0\n";

async function winByHints(page) {
  const remark = page.locator(".remark");
  await expect(remark).toHaveText(/You can win/);
  while (!(await remark.textContent()).includes("You have won")) {
    const skip = button(page, "Skip forced moves");
    const before = page.url();
    await ((await skip.isVisible()) && (await skip.isEnabled())
      ? skip
      : button(page, "Play a winning move")
    ).click();
    await expect(page).not.toHaveURL(before);
    await expect(remark).toHaveText(/You (can win|have won)/);
  }
}

test("every stage of a true formula is won by Black", async ({ page }) => {
  await page.goto("/learn#topic=hardness");
  await expect(page.locator(".remark")).toHaveText(/The computer took -?x1.*You can win/);
  await expectAccessible(page);
  await page.getByRole("textbox").fill(ONE_VARIABLE);
  await button(page, "Use it").click();
  await page.locator("[data-spot=x1]:not(.white, .black) .chooser.black").click();
  await expect(page.locator(".remark")).toHaveText(/The computer has won/);
  await button(page, "Undo").click();
  await winByHints(page);
  for (const stage of ["Geography", "Planar", "Graph-Hex", "Hex"]) {
    await button(page, stage).click();
    await winByHints(page);
  }
  await page.getByRole("textbox").fill("p cnf 1 1\n2 0");
  await button(page, "Use it").click();
  await expect(page.locator(".fault")).toContainText(
    "Line 2: 2: the 'p' line allows variables up to 1",
  );
});

test("the Shannon game is played on one's own graph", async ({ page }) => {
  await page.goto("/learn#topic=shannon");
  await winByHints(page);
  await page.getByRole("textbox").fill("s <b> c\nt <b> c\nfirst: cut");
  await button(page, "Use it").click();
  await expect(page.locator(".stage-window text")).toHaveText(["s", "t", "<b>", "c"]);
  await winByHints(page);
  await expectAccessible(page);
});
