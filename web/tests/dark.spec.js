import { readFileSync } from "node:fs";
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
  visit,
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
  await expect(page.getByText("100% of games with these probes come here")).toBeVisible();
  const next = await cellsWith(page, ":has(.choice)");
  await button(page, `${next} is taken`).click();
  await expectStones(page, "b3", next);
  await page.reload();
  await expectStones(page, "b3", next);
  await visit(page, "Openings");
  await visit(page, "Strategy");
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
  await page.goto("/dark#size=3x4&probes=b3,b3");
  await expect(page.getByRole("alert")).toHaveText(/never probes b3/);
  await expectStones(page, "b3", "");
});

test("an announced opening has its fraction and its cost, and leads to its strategy", async ({
  page,
}) => {
  await page.goto("/dark#tab=openings");
  await expect(cell(page, "d1")).toHaveText("74.0220%");
  await cell(page, "c2").click();
  const details = page.getByRole("region", { name: "Announcing c2" });
  await expect(details).toContainText("900674/1545475");
  await expect(details).toContainText(/21\.\d{4} points/);
  await page.getByRole("link", { name: "See the strategy" }).click();
  await expectStones(page, "c2", "");
  await page.goto("/dark#tab=openings&size=3x4&opening=b2");
  await expect(cell(page, "b2")).toHaveText("14.2857%");
  await expect(page.getByRole("region", { name: "Announcing b2" })).toContainText("14.2857%");
});

test("a game shows no hidden stone until it is replayed from both sides @server", async ({
  page,
}) => {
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

test("a probe whose reply is lost is shown, and is not made twice @server", async ({ page }) => {
  await page.goto("/dark#tab=play&size=4x4");
  await expect(status(page)).toHaveText(/Your probe/);
  let losses = 1;
  await page.route("**/dark/match", async (route) => {
    const response = await route.fetch();
    await (losses-- > 0 ? route.abort() : route.fulfill({ response }));
  });
  await cell(page, "a1").first().click();
  await expectStones(page, "a1", "");
  await expect(page.getByRole("alert")).toBeEmpty();

  for (const [probed, next] of [
    ["b1", () => button(page, "Try again")],
    ["c1", () => cell(page, "d4").first()],
  ]) {
    losses = 2;
    await cell(page, probed).first().click();
    await expect(page.locator(".remark:visible")).toContainText("no reply");
    await next().click();
    await expect(cell(page, probed).first()).not.toHaveAttribute("data-stone", "none");
    await expect(cell(page, "d4").first()).toHaveAttribute("data-stone", "none");
    await expect(page.getByRole("alert")).toBeEmpty();
  }
});

test("a game that the server has dropped is not replaced in silence @server", async ({ page }) => {
  await page.goto("/dark#tab=play&size=3x4");
  await expect(status(page)).toHaveText(/Your probe/);
  await page.route("**/dark/match", (route) => route.continue({ postData: '{"id": "gone"}' }));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("last game is no longer kept");
  await expect(status(page)).toHaveText(/Your probe/);
});

test("under the abrupt rule a collision costs the turn", async ({ page }) => {
  await page.goto("/dark#size=3x4");
  await page.getByRole("combobox", { name: "Rule" }).selectOption("abrupt");
  await expect(page.getByText("exactly 207579464761/299876201866")).toBeVisible();
  await page.goto("/dark#size=2x2&rule=abrupt&side=white&probes=-b1");
  await expect(page.getByRole("heading", { name: "White's strategy on abrupt 2×2" })).toBeVisible();
  await expect(page.getByText("your turn is over")).toBeVisible();
  await expectStones(page, "b1", "");
  await page.goto("/dark#tab=openings&size=2x3&rule=abrupt");
  await expect(cell(page, "a3")).toHaveText("25.0000%");
});

test("any two strategies are opened, checked, walked and played", async ({ page }) => {
  /** @param {string[]} names */
  const open = async (...names) => {
    const folder = new URL("../../crates/dark/checker/tests/fixtures/", import.meta.url);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button(page, "Open two strategies…").click(),
    ]);
    await chooser.setFiles(
      names.map((name) => ({
        name,
        mimeType: "text/plain",
        buffer: readFileSync(new URL(name, folder)),
      })),
    );
  };
  const files = ["abrupt-2x3.white.strategy", "abrupt-2x3.black.strategy"];
  const bounds = page.getByRole("region", { name: "What they guarantee" });
  await page.goto("/dark");
  await open(files[0]);
  await expect(page.getByRole("alert")).toContainText("Choose two files");
  await open("classic-3x4.black.strategy", "classic-3x4.white.strategy");
  await button(page, "Abrupt").click();
  await expect(page.getByRole("alert")).toContainText("classic-3x4.black.strategy: after Black's");

  await open(...files);
  await button(page, "Classic").click();
  await expect(bounds).toContainText("at least one strategy is not optimal");
  await open(...files);
  await button(page, "Abrupt").click();
  await expect(bounds).toContainText(/wins43.7500%.*both strategies are optimal/);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Black's strategy on abrupt 2×3" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Openings" })).toHaveCount(0);
  await expectAccessible(page);
  await visit(page, "Play");
  await cell(page, "b2").first().click();
  await expectStones(page, "b2", "");
  await page.goto("/dark#pair=gone");
  await expect(page.getByText("open their files again")).toBeVisible();
});
