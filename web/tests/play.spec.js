import {
  button,
  cell,
  cellsWith,
  expect,
  expectMarks,
  expectStones,
  play,
  status,
  test,
} from "./fixtures.js";
import { startServer } from "./launch.js";

test("a visitor can move at once, and the computer replies @main", async ({ page }) => {
  await page.goto("/");
  await play(page, "d4");
  await expect(page.locator("[data-stone=white]")).toHaveCount(1);
  await expect(status(page)).toHaveText("Black to move · your turn");
  const reply = await cellsWith(page, "[data-stone=white]");
  await page.reload();
  await expectStones(page, "d4", reply);
  await button(page, "Undo").click();
  await expectStones(page, "", "");
});

test("a game keeps its seed, and the next has another @server", async ({ page }) => {
  const seeds = [];
  page.on("websocket", (socket) =>
    socket.once("framesent", ({ payload }) => seeds.push(JSON.parse(payload).seed)),
  );
  await page.goto("/play#size=7x7&level=1&swap=off");
  await play(page, "d4");
  await button(page, "Hint").click();
  await expect.poll(() => seeds.length).toBe(2);
  await button(page, "New game").click();
  await expectStones(page, "", "");
  await play(page, "d4");
  await expect.poll(() => seeds.length).toBe(3);
  expect(seeds.map((seed) => seed === seeds[0])).toEqual([true, true, false]);
});

test("a full game, won by the hints against the perfect opponent", async ({ page }) => {
  await page.goto("/play#size=4x4&level=perfect");
  await expect(status(page)).toHaveText(/your turn/);
  while (!(await status(page).textContent()).includes("has won")) {
    await expect(page.locator(".lit")).toHaveCount(0);
    await button(page, "Hint").click();
    await expect(page.locator(".remark .proven")).toHaveText(/\d wins/);
    await play(page, await cellsWith(page, ":has(.mark.win)"));
    await expect(page.locator(".mark.win")).toHaveCount(0);
    await expect(page.locator(".board[data-hand=black], .lines .chain")).toHaveCount(1);
  }
  await expect(status(page)).toHaveText(/Black has won/);
  expect(await cellsWith(page, "[data-stone=black]:has(.lit)")).toMatch(/^\w1 .* \w4$/);
  await expect(button(page, "Resign")).toBeDisabled();
});

test("the perfect opponent says when the winning path is left", async ({ page }) => {
  await page.goto("/play#size=3x3&level=perfect");
  await play(page, "a1");
  await expect(page.locator(".remark")).toHaveText(
    /You left the winning path: (c1|a2|b2|c2|a3) wins, and a1 loses/,
  );
  await page.getByLabel("Columns").selectOption("8");
  await button(page, "New game").click();
  await expect(page.getByLabel("Level")).toHaveValue("10");
  await expect(cell(page, "h8")).toBeVisible();
});

test("undo across a swap restores the board and the turn", async ({ page }) => {
  await page.goto("/play#size=5x4&you=both&swap=on");
  await play(page, "d1");
  await button(page, "Swap").click();
  await expectStones(page, "", "a4");
  await expect(cell(page, "d5")).toBeVisible();
  await expect(status(page)).toHaveText("Black to move");
  await expect(button(page, "Swap")).toBeHidden();
  await button(page, "Undo").click();
  await expectStones(page, "d1", "");
  await expect(cell(page, "e4")).toBeVisible();
  await expect(status(page)).toHaveText("White to move");
  await expect(button(page, "Swap")).toBeVisible();
});

test("the computer swaps a winning opening, and undo takes both back", async ({ page }) => {
  await page.goto("/play#size=4x4&level=perfect&swap=on");
  await cell(page, "c2").click();
  await expectStones(page, "", "b3");
  await expect(page.locator(".remark")).toHaveText(/The computer swaps/);
  await button(page, "Undo").click();
  await expectStones(page, "", "");
  await expect(status(page)).toHaveText(/Black to move/);
});

test("colour, first move, resignation, and on to the analysis", async ({ page }) => {
  await page.goto("/play#size=3x3&level=1");
  await page.getByLabel("First move").selectOption("white");
  await expect(page.locator("[data-stone=white]")).toHaveCount(1);
  const first = await cellsWith(page, "[data-stone=white]");
  await button(page, "Resign").click();
  await expect(status(page)).toHaveText("White has won: Black gave up");
  await page.reload();
  await expect(status(page)).toHaveText("White has won: Black gave up");
  await page.locator(".stage").getByRole("link", { name: "Analyse" }).click();
  await expect(page.locator(".tree button")).toHaveText(["Start", `1 ${first}`, "2 resign"]);
});

test("the board is played by keyboard, and names its cells", async ({ page }) => {
  await page.goto("/play#size=3x3&you=both");
  const board = page.getByRole("grid", { name: /Hex board, 3×3/ });
  await board.focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  await expectStones(page, "c1", "");
  await expect(board).toHaveAttribute("aria-activedescendant", /c1$/);
  await expect(page.getByRole("gridcell", { name: "c1, Black, last move" })).toBeVisible();
  await expectMarks(page, "win", "");
});

test("an address is played up to its fault, and stays until the game goes on", async ({ page }) => {
  const remark = page.locator(".remark");
  for (const [moves, fault, black, white] of [
    [
      "b2,a1,c1,c1",
      "Move 4 of the address cannot be played: c1 is already occupied by Black.",
      "c1 b2",
      "a1",
    ],
    ["b2,resign,a1", /^The address goes on after move 2, which gives the game up/, "b2", ""],
    ["b2,a1,z9,c1", /^Move 3 of the address cannot be played: z9 is off/, "b2", "a1"],
    [
      "b2,??,a1",
      /^Move 2 of the address cannot be played: "\?\?": not a cell(?!.*line 1)/,
      "b2",
      "",
    ],
  ]) {
    await page.goto(`/play#size=3x3&level=1&moves=${moves}`);
    await expect(remark).toHaveText(fault);
    await expectStones(page, black, white);
    expect(page.url()).toContain(`moves=${moves}`);
  }
  await button(page, "Go on from here").click();
  await expect(page.locator("[data-stone=white]")).toHaveCount(1);
  await page.goBack();
  await expect(remark).toHaveText(/^Move 2 of the address/);
});

test("an address says what it means by the swap rule, or is told so", async ({ page }) => {
  for (const [value, checked] of [
    ["on", true],
    ["off", false],
    ["True", true],
    ["0", false],
  ]) {
    await page.goto(`/play#size=3x3&swap=${value}`);
    await expect(page.getByLabel("Swap rule")).toBeChecked({ checked });
  }
  await page.goto("/play#size=3x3&swap=maybe");
  await expect(page.locator(".remark")).toHaveText(/“swap=maybe”, which must be on or off/);
});

test("the next game's size leaves this game's level alone", async ({ page }) => {
  await page.goto("/play#size=3x3&level=perfect&moves=b2,a1");
  await page.getByLabel("Columns").selectOption("9");
  await expect(page.getByText("This game goes on at the perfect level.")).toBeVisible();
  await expect(page).toHaveURL(/size=3x3.*level=perfect/);
  await page.getByLabel("Columns").selectOption("4");
  await expect(page.getByLabel("Level")).toHaveValue("perfect");
  await page.getByLabel("Level").selectOption("2");
  await expect(page).toHaveURL(/size=3x3.*level=2/);
});

test("nothing is said to be under way when the server is gone @server", async ({ page }) => {
  await page.routeWebSocket(/search/, (socket) => socket.close());
  await page.goto("/play#size=3x3");
  await expect(status(page)).toHaveText(/your turn/);
  await button(page, "Hint").click();
  await expect(page.getByRole("alert")).toHaveText(/connection to hexproof is lost/);
  await expect(page.locator(".remark")).toBeEmpty();
  await play(page, "b2");
  await expect(status(page)).toHaveText("The game is held up.");
});

test("a lost connection is reported, and the game goes on when it is back @server", async ({
  page,
}) => {
  let server = await startServer();
  try {
    await page.goto(`${server.address}play#size=3x3&level=1`);
    await expect(status(page)).toHaveText(/your turn/);
    await server.stop();
    await cell(page, "b2").click();
    await expect(page.getByRole("alert")).toHaveText(/connection to hexproof is lost/);
    server = await startServer([], { port: new URL(server.address).port });
    await button(page, "Try again").click();
    await expect(page.locator("[data-stone=white]")).toHaveCount(1);
    await expect(cell(page, "b2")).toHaveAttribute("data-stone", "black");
  } finally {
    await server.stop();
  }
});

test("an address with a board past the limit is explained, and its moves are not played", async ({
  page,
}) => {
  await page.goto("/play#size=20x20&moves=a1");
  await expect(page.locator(".remark")).toHaveText(/must be a board from 2x2 to 19x19/);
  await expectStones(page, "", "");
  await expect(page.locator(".stage [data-cell]")).toHaveCount(49);
});
