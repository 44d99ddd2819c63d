import {
  button,
  cell,
  cellsWith,
  expect,
  expectAccessible,
  expectMarks,
  expectStones,
  status,
  test,
} from "./fixtures.js";

test("a strategy is walked with the outcomes that the user picks", async ({ page }) => {
  await page.goto("/dark#size=3x4");
  await expect(page.getByText("exactly 14279/67484")).toBeVisible();
  await expectMarks(page, "share", "a1 b1 a2 b2 c2 a3 b3 c3 b4 c4");
  await expect(page.getByRole("table").getByRole("row", { name: /^a1/ })).toContainText(
    "1.5% to 2.4%",
  );
  await cell(page, "c1").click();
  await expect(page.locator(".remark")).toHaveText(/never probes c1/);
  await cell(page, "b3").click();
  await expect(button(page, "b3 is taken")).toBeDisabled();
  await button(page, "b3 is empty").click();
  await expectStones(page, "b3", "");
  await expect(page.locator(".hidden-stones .share").first()).toBeVisible();
  const next = await cellsWith(page, ":has(.choice)");
  await button(page, `${next} is taken`).click();
  await expectStones(page, "b3", next);
  await page.reload();
  await expectStones(page, "b3", next);
  await button(page, "Back").click();
  await expectStones(page, "b3", "");
  await page.getByLabel("Strategy of").selectOption("white");
  await expect(page.getByRole("heading", { name: "White's strategy on 3×4" })).toBeVisible();
});

test("a history that best play avoids is flagged, and a wrong address is mended", async ({
  page,
}) => {
  // No optimal Black opens at c1.
  await page.goto("/dark#size=3x4&side=white&probes=-c1");
  await expect(page.locator(".caution")).toHaveText(/may play weakly/);
  await page.goto("/dark#size=3x4&probes=c1");
  await expect(page.getByRole("alert")).toHaveText(/never probes c1/);
  await expectStones(page, "", "");
});

test("an announced opening has its fraction and its cost, and leads to its strategy", async ({
  page,
}) => {
  await page.goto("/dark#tab=openings");
  await expect(cell(page, "d1")).toHaveText("74.0%");
  await cell(page, "c2").click();
  const details = page.getByRole("region", { name: "Announcing c2" });
  await expect(details).toContainText("900674/1545475");
  await expect(details).toContainText("21.1 points");
  await page.getByRole("link", { name: "See the strategy" }).click();
  await expectStones(page, "c2", "");
});

test("a game shows no hidden stone until it is replayed from both sides", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/dark#tab=play&size=3x4&side=white");
  await expect(status(page)).toHaveText(/Your probe/);
  const probed = [];
  for (const name of "a1 b1 a4 c4 b4 a2 c3 a3 c2 b2 b3 c1".split(" ")) {
    const [response] = await Promise.all([
      page.waitForResponse(/dark\/match/),
      cell(page, name).first().click(),
    ]);
    probed.push(name);
    const { winner, id, ...sent } = await response.json();
    if (winner) break;
    expect(probed).toEqual(expect.arrayContaining(JSON.stringify(sent).match(/\b[a-c][1-4]\b/g)));
    await expect(cell(page, name).first()).not.toHaveAttribute("data-stone", "none");
  }
  await expect(status(page)).toHaveText(/won/);
  await page.reload();
  await page.getByRole("region", { name: "Replay" }).getByRole("button").nth(1).click();
  const [black, white] = [0, 1].map((side) => page.locator(".sides figure").nth(side));
  await expect(black.locator("[data-stone=black]")).toHaveCount(1);
  await expect(white.locator("[data-stone=black]")).toHaveCount(0);
  await expect(white.locator(".carrier")).toHaveCount(1);
  await expectAccessible(page);
  await button(page, "New game").click();
  await expect(status(page)).toHaveText(/Your probe/);
});
