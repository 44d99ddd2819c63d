// On a phone, what a control changes can be seen.

import { button, cell, expect, expectStones, test, visit } from "./fixtures.js";

const UPRIGHT = { width: 360, height: 740 };
const SIDEWAYS = { width: 740, height: 360 };

async function expectInSight(...locators) {
  for (const locator of locators) await expect(locator).toBeInViewport({ ratio: 0.99 });
}

for (const viewport of [UPRIGHT, SIDEWAYS]) {
  test.describe(`${viewport.width} by ${viewport.height}`, () => {
    test.use({ viewport, hasTouch: true });

    test("the board stays in sight of the proof's tree, and of the moves", async ({ page }) => {
      await page.goto("/proofs#proof=5x5-a1");
      await page.locator(".proof-tree button").first().click();
      await expect(page.locator("[data-stone=white]")).toHaveCount(2);
      await expectInSight(cell(page, "a1"), cell(page, "e5"));

      await page.goto("/analyse#11,a1k11");
      await page.getByLabel("Mustplay").check();
      await button(page, "Start").click();
      await expectStones(page, "", "");
      await expectInSight(...["a1", "k1", "a11", "k11"].map((name) => cell(page, name)));
    });

    test("every page and tab can be seen", async ({ page }) => {
      await page.goto("/proofs#template");
      await expectInSight(
        ...["Learn", "Templates"].map((name) => page.getByRole("link", { name })),
      );
    });

    test("a template's verdict comes beside its button", async ({ page }) => {
      await page.goto("/proofs#diagram");
      await page.getByRole("textbox").fill(" B\n. .\n===");
      await button(page, "Check").click();
      await expect(page.locator(".proof-tree")).toBeAttached();
      await expectInSight(page.getByText("It holds, and needs every cell."));
    });
  });
}

test("held sideways, 11x11 shows all its rows and its buttons", async ({ page }) => {
  await page.setViewportSize(SIDEWAYS);
  for (const [address, names] of [
    ["/play#size=11x11", ["Hint", "Undo", "Resign"]],
    ["/analyse#11", ["Next move", "Undo", "Pass"]],
  ]) {
    await page.goto(address);
    await expectInSight(
      ...["a1", "k11"].map((name) => cell(page, name)),
      ...names.map((name) => button(page, name)),
    );
  }
});

test("held sideways, every lesson and Dark Hex show their whole picture", async ({ page }) => {
  await page.setViewportSize(SIDEWAYS);
  const picture = page.locator(".stage > :is(.board, .picture):visible");
  for (const [topic, ...names] of [
    ["No draws", "Watch the walk"],
    ["Fixed points"],
    ["Strategy stealing", "Next move"],
    ["Pairing", "Undo"],
    ["Why it is hard", "Formula"],
    ["The Shannon game", "Fit"],
    ["How to play well", "Hint"],
  ]) {
    await page.goto("/learn#topic=counting");
    await expect(page.locator(".counts")).toBeVisible();
    await visit(page, topic);
    await expectInSight(picture, ...names.map((name) => button(page, name)));
  }
  await page.getByRole("region", { name: "Exercises" }).scrollIntoViewIfNeeded();
  await expectInSight(picture);

  await page.goto("/dark#tab=play&size=3x4");
  await expectInSight(picture, page.getByText("Pick a cell to probe."));
  for (const name of "a1 a2 a3 a4 b1 b2 b3 b4 c1 c2 c3 c4".split(" ")) {
    await cell(page, name).first().click();
    await expect(cell(page, name).first()).not.toHaveAttribute("data-stone", "none");
    if (await button(page, "Previous").isVisible()) break;
  }
  await expectInSight(picture, button(page, "Previous"));
});
