import {
  button,
  cell,
  downloaded,
  expect,
  expectMarks,
  expectStones,
  openText,
  play,
  status,
  test,
} from "./fixtures.js";

async function exported(page, label) {
  await button(page, "Export…").click();
  const file = await downloaded(page, button(page, label));
  await button(page, "Close").click();
  return file;
}

/** Then nothing is searched until it is asked for. */
function hideVerdicts(page) {
  return page.addInitScript(() =>
    localStorage.setItem("hexproof.1.overlays", '{"proven":false,"estimates":false}'),
  );
}

test("variations, comments and marks outlive a reload, and reach the SGF @main", async ({
  page,
}) => {
  await page.goto("/analyse#5,c3b4,d2");
  await expectStones(page, "c3", "b4");
  await page.keyboard.press("p");
  await expectStones(page, "c3", "");
  await play(page, "c2");
  await page.getByLabel("Comment").fill("fpnl [a] \\ try");
  await page.getByLabel("What a click does").selectOption("Triangle");
  await cell(page, "a1").click();
  await expectMarks(page, "triangle", "a1");
  await expect(page).toHaveURL(/#5,c3c2$/);
  await page.reload();
  await expect(page.getByLabel("Comment")).toHaveValue("fpnl [a] \\ try");
  await expectMarks(page, "triangle", "a1");
  expect(`${await exported(page, "Download SGF")}`.replaceAll("\n", "")).toContain(
    ";B[c3](;W[b4];B[d2])(;W[c2]TR[a1]C[fpnl [a\\] \\\\ try])",
  );
  for (const [key, black, white] of [
    ["ArrowUp", "c3", "b4"],
    ["l", "d2 c3", "b4"],
    ["f", "", ""],
    ["n", "c3", ""],
  ]) {
    await page.keyboard.press(key);
    await expectStones(page, black, white);
  }
  await expect(page).toHaveURL(/#5,c3,b4d2$/);
});

test("names, comments and labels that contain markup stay text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)></textarea><b>bold</b> &amp;";
  await page.goto("/analyse#3");
  await openText(page, `(;GM[11]SZ[3]PB[${markup}]TM[60];B[b2]C[${markup}]LB[a1:<i>&]BL[59.5])`);
  await expect(page.getByLabel("Comment")).toHaveValue(markup);
  await expect(page.locator(".about")).toContainText(markup);
  await expect(cell(page, "a1")).toHaveText("<i>&");
  await expect(page.locator("main img, main i, .about b")).toHaveCount(0);
  expect(`${await exported(page, "Download SVG")}`).toContain(">&lt;i&gt;&amp;</text>");
  expect(`${(await exported(page, "Download PNG")).subarray(1, 4)}`).toBe("PNG");
  expect(`${await exported(page, "Download SGF")}`).toMatch(/TM\[60\][\s\S]*BL\[59.5\]/);
});

test("a review marks the decisive move @main", async ({ page }) => {
  await page.goto("/analyse#4,c2b3a1c3b2");
  await button(page, "Review the game").click();
  const review = page.getByRole("region", { name: "Review" });
  await expect(review).toContainText("The decisive move was 3, Black a1");
  await expect(review.locator("svg .decisive")).toHaveCount(1);
  await expect(button(page, "Go to it")).toBeInViewport();
  await expect(review.locator("rect.sure")).toHaveCount(6);
  await button(page, "Go to it").click();
  await expectStones(page, "a1 c2", "b3");
  await page.getByRole("button", { name: /^Play \w+ instead/ }).click();
  await expect(page.locator(".tree .variation [aria-current]")).toBeVisible();
  await expect(page.locator(".verdict .proven")).toContainText("Black wins");
});

test("a review knows the swap rule, and that a player gave up", async ({ page }) => {
  const review = page.getByRole("region", { name: "Review" });
  const reviewOf = async (address, last) => {
    await page.goto(`/analyse${address}`);
    await expect(page.locator(".tree button").last()).toHaveText(last);
    await button(page, "Review the game").click();
  };
  await reviewOf("#5,a1:sc3d2", "4 d2");
  await expect(review).toContainText("The decisive move was 2, White swap");
  await reviewOf("#3,b2a1:rb", /3 resign/);
  await expect(review).toContainText("The decisive move was 3, Black resign");
  await expect(review).not.toContainText("wins after it");
  const rule = page.getByLabel("The game had the swap rule");
  await expect(rule).not.toBeChecked();
  await page.goto("/play#size=3x3&you=both&swap=on&moves=b2,a1");
  await expectStones(page, "b2", "a1");
  await page.getByRole("main").getByRole("link", { name: "Analyse" }).click();
  await expect(rule).toBeChecked();
  await button(page, "Review the game").click();
  await expect(review).toContainText("swap wins, and a1 loses");
  await button(page, "Play swap instead").click();
  await expectStones(page, "", "b2");
});

test("the engine advises under the swap rule that a game shows, and keeps those verdicts apart", async ({
  page,
}) => {
  const [verdict, rule] = [page.locator(".verdict"), page.getByLabel("Advise under the swap rule")];
  await page.goto("/analyse#3");
  await expectMarks(page, "win", "c1 a2 b2 c2 a3");
  await expect(rule).not.toBeChecked();
  await openText(page, "(;GM[11]SZ[3]RU[swap])");
  await expect(verdict).toHaveText("Proven White wins, by swapping rightly.");
  await expectMarks(page, "win", "");
  await play(page, "b2");
  await expect(verdict).toHaveText("Proven White wins by swapping, and only so.");
  await button(page, "Download proof").click();
  await expect(rule).not.toBeChecked();
  await expect(verdict).toHaveText("Proven Black wins, unless White may swap.");
  await play(page, "a1");
  await expect(rule).toBeHidden();

  await page.goto("/analyse#11");
  await rule.check();
  await expect(verdict).toHaveText(/^Estimated Black's chance is ~4\d%$/);
  const estimates = page.locator(".board .mark.estimate");
  await expect(estimates).toHaveText(Array(8).fill(/^~[34]\d$/));
  await play(page, "f6");
  await expect(verdict).toHaveText(/^Estimated White's chance is ~[6-9]\d%, by swapping$/);
});

test("a review says when it is not of the line that is shown", async ({ page }) => {
  const review = page.getByRole("region", { name: "Review" });
  await page.goto("/analyse#4,c2a1");
  await expectStones(page, "c2", "a1");
  await page.getByLabel("The game had the swap rule").check();
  await button(page, "Review the game").click();
  await expect(review).toContainText("Reviewed with the swap rule");
  await expect(review).not.toContainText("another line");
  await play(page, "d4");
  await expect(review).toContainText("another line than the one shown. It ends at move 2, a1");
});

test("a review with no decisive move says since when the win is certain", async ({ page }) => {
  const review = page.getByRole("region", { name: "Review" });
  for (const [address, last, words] of [
    ["#3,b2a1", "2 a1", "Black wins from the start"],
    ["#3,b2:sa1", "3 a1", "White wins from the start"],
    ["#3,b2:Sa1", "3 a1", "Black wins from move 2 on"],
  ]) {
    await page.goto(`/analyse${address}`);
    await expect(page.locator(".tree button").last()).toHaveText(last);
    await button(page, "Review the game").click();
    await expect(review).toContainText(words);
  }
});

test("a game without moves is analysed, and has nothing to review", async ({ page }) => {
  await page.goto("/analyse#11");
  await expect(page.locator(".verdict .estimated")).toContainText("Black's chance");
  await openText(page, "(;GM[11]SZ[11]RE[Void]MA[z9])");
  await expect(page.locator(".about")).toHaveText("Void");
  await expect(page.getByRole("region", { name: "Review" })).toContainText("no moves to review");
  await expect(button(page, "Review the game")).toBeDisabled();
});

test("a large board is analysed on one thread, with no GPU", async ({ page }) => {
  await page.goto("/analyse#19,j10");
  await expect(page.locator(".verdict .estimated")).toContainText("White's chance");
  await expect(page.locator(".board .mark.estimate").first()).toBeVisible();
});

test("a solve gives every move's verdict, and its proof", async ({ page }) => {
  await hideVerdicts(page);
  await page.goto("/analyse#4");
  await button(page, "Solve").click();
  await expect(page.locator(".activity")).toHaveText(/Solved/);
  await expectMarks(page, "win", "d1 c2 b3 a4");
  await expect(page.locator(".board .mark.loss")).toHaveCount(12);
  expect(`${(await downloaded(page, button(page, "Download proof"))).subarray(0, 8)}`).toBe(
    "HEXPROOF",
  );
  await page.getByRole("link", { name: "Try to beat it" }).click();
  await expect(page.locator(".remark")).toHaveText(/Black plays (d1|c2|b3|a4)/);
});

test("estimates are hidden once a position is proven lost @server", async ({ page }) => {
  const guess = { cell: "b2", win_rate: 0.6, proven: false, visits: 9 };
  await page.routeWebSocket(/search\/analyze/, (socket) =>
    socket.onMessage(() =>
      socket.send(JSON.stringify({ event: "result", winner: null, win_rate: 0.6, moves: [guess] })),
    ),
  );
  await page.routeWebSocket(/search\/solve/, (socket) => {
    // The winner is known before any move is listed.
    const found = { winner: "black", proven_wins: [], proven_losses: [], nodes: 1, seconds: 1 };
    socket.onMessage(() => socket.send(JSON.stringify({ event: "progress", ...found })));
  });
  await page.goto("/analyse#4,c2");
  await expectMarks(page, "estimate", "b2");
  await button(page, "Solve").click();
  await expect(page.locator(".verdict .proven")).toContainText("Black wins");
  await expectMarks(page, "estimate", "");
});

test("what Solve has proven outlives the page @server", async ({ page }) => {
  await hideVerdicts(page);
  await page.goto("/analyse#4");
  await button(page, "Solve").click();
  await expect(page.locator(".activity")).toHaveText(/Solved/);
  const report = await page.locator(".activity").textContent();
  // No search can find it again.
  await page.routeWebSocket(/search/, () => {});
  await page.getByRole("link", { name: "Proofs" }).click();
  await page.getByRole("link", { name: "Analyse" }).click();
  await page.getByLabel("Proven wins and losses").check();
  await expectMarks(page, "win", "d1 c2 b3 a4");
  await expect(page.locator(".board .mark.loss")).toHaveCount(12);
  await expect(page.locator(".activity")).toHaveText(report);
  await play(page, "a1");
  await expect(page.locator(".verdict")).toHaveText("Not known yet.");
  await expect(page.locator(".activity")).toBeEmpty();
});

test("players and winner are named by the colours that they hold", async ({ page }) => {
  await page.goto("/analyse#3");
  for (const [record, about, standing] of [
    [
      "PB[one]PW[two]RE[B+R];B[a1];W[swap-sides];W[b2];B[resign]",
      "one (White) against two (Black), after swapping sides · one won by resignation",
      /^White has won/,
    ],
    ["RE[W+];B[a1];W[swap-sides];W[resign]", "Black won", /^Black has won/],
    [
      "PB[one]PW[two]RE[W+];B[b2];W[swap-pieces];B[resign]",
      "one (Black) against two (White) · two won",
      /^White has won/,
    ],
  ]) {
    await openText(page, `(;GM[11]SZ[3]${record})`);
    await expect(page.locator(".about")).toHaveText(about);
    await expect(status(page)).toHaveText(standing);
  }
});

test("a resigned game is not reopened, and playing on is a variation", async ({ page }) => {
  await page.goto("/analyse#3");
  await openText(page, "(;GM[11]SZ[3];B[b2];W[resign];C[So soon?])");
  await expect(status(page)).toHaveText(/^Black has won: White gave up/);
  await expect(button(page, "Pass")).toBeDisabled();
  await expect(button(page, "Swap pieces")).toBeHidden();
  await play(page, "a1");
  await expect(page.locator(".tree .variation")).toHaveText("2 a1");
});

test("White's connections can be seen in a PNG", async ({ page }) => {
  await page.goto("/analyse#5");
  await page.getByLabel("Connections").check();
  await openText(page, "(;GM[11]SZ[5]AW[b3][d2])");
  await expectStones(page, "", "d2 b3");
  const line = page.locator(".lines .white").first();
  await expect(line).toBeAttached();
  const png = await exported(page, "Download PNG");
  const darkest = await line.evaluate(async (line, base64) => {
    const bytes = Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const box = line.ownerSVGElement.viewBox.baseVal;
    const { x, y } = line.getPointAtLength(line.getTotalLength() * 0.6);
    const around = [x - 3 - box.x, y - 3 - box.y, 6, 6];
    const { data } = context.getImageData(
      ...around.map((units) => (units * image.width) / box.width),
    );
    return Math.min(...data.filter((_, place) => place % 4 === 0));
  }, png.toString("base64"));
  // The grid, which runs under the line, has a red of 168.
  expect(darkest).toBeLessThan(80);
});

test("a solve streams progress, and ends when it is stopped or its page goes @server", async ({
  page,
  server,
}) => {
  const expectRunning = (count) =>
    expect.poll(async () => (await server.status()).running).toBe(count);
  await page.goto("/analyse#11,a1");
  await expect(page.locator(".verdict .estimated")).toContainText("~");
  await expect(page.locator(".board .mark.estimate").first()).toBeVisible();
  await button(page, "Solve").click();
  await expect(page.locator(".activity")).toHaveText(/Solving: [\d,]+ positions/);
  await button(page, "Stop").click();
  await expect(page.locator(".activity")).toHaveText(/Stopped after/);
  await expectRunning(0);
  await expect(page.locator(".verdict .proven")).toHaveCount(0);
  await expect(button(page, "Download proof")).toBeDisabled();
  await button(page, "Solve").click();
  await expectRunning(1);
  await page.close();
  await expectRunning(0);
});

test("the view turns and mirrors; set-up is plain, and is left and undone", async ({ page }) => {
  await page.goto("/analyse#5,c3");
  const isLeftOf = async (a, b) =>
    (await cell(page, a).boundingBox()).x < (await cell(page, b).boundingBox()).x;
  expect(await isLeftOf("a1", "e5")).toBe(true);
  await button(page, "View").click();
  await page.getByLabel("Mirrored").check();
  expect(await isLeftOf("a1", "e5")).toBe(false);
  for (let turn = 0; turn < 6; turn++) await button(page, "Rotate right").click();
  expect(await isLeftOf("a1", "e5")).toBe(true);
  await button(page, "Close").click();

  await page.getByLabel("What a click does").selectOption("Add Black");
  await expect(page.locator(".banner")).toContainText("Setting up");
  await play(page, "a1 b1");
  await expect(status(page)).toHaveText(/^White to move/);
  await page.keyboard.press("Escape");
  await expect(page.locator(".banner")).toBeHidden();
  await play(page, "e5");
  await expectStones(page, "a1 b1 c3", "e5");
  await expect(status(page)).toHaveText(/^Black to move/);
  for (const black of ["a1 b1 c3", "a1 c3", "c3"]) {
    await button(page, "Undo").click();
    await expectStones(page, black, "");
    await expect(status(page)).toHaveText(/^White to move/);
  }
});

test("a large board has distance shading and 4-4 dots", async ({ page }) => {
  await page.goto("/analyse#14");
  await button(page, "View").click();
  await page.getByLabel("Distance shading").check();
  const dotted = page.locator("[data-cell]:has(.dot)");
  await expect(dotted).toHaveCount(4);
  expect(await dotted.evaluateAll((cells) => cells.map(({ dataset }) => dataset.cell))).toEqual([
    "d4",
    "k4",
    "d11",
    "k11",
  ]);
  // The second, fourth and sixth rings.
  await expect(page.locator(".hex.shaded")).toHaveCount(44 + 28 + 12);
});

test("the turn is right after undoing a move, a pass and each swap", async ({ page }) => {
  await page.goto("/analyse#4");
  await play(page, "b1");
  for (const [label, turn, black, white] of [
    ["Swap pieces", "Black", "", "a2"],
    ["Swap sides", "White", "b1", ""],
    ["Pass", "Black", "b1", ""],
  ]) {
    await button(page, label).click();
    await expect(status(page)).toHaveText(`${turn} to move · after move 2`);
    await expectStones(page, black, white);
    await button(page, "Undo").click();
    await expect(status(page)).toHaveText("White to move · after move 1");
    await expectStones(page, "b1", "");
  }
  await button(page, "Undo").click();
  await expect(status(page)).toHaveText("Black to move");
});

test("undo redraws the stones and the overlays", async ({ page }) => {
  await page.goto("/analyse#3");
  for (const overlay of ["Connections", "Mustplay", "Dead and captured cells"])
    await page.getByLabel(overlay).check();
  await expectMarks(page, "win", "c1 a2 b2 c2 a3");
  await play(page, "b2");
  await expectMarks(page, "win", "");
  await expectMarks(page, "carrier", "b1 c1 a3 b3");
  await expect(page.getByText("b2 to first row: 2 cells")).toBeVisible();
  await expect(page.getByText("b2 to last row: 2 cells")).toBeVisible();
  await expect(cell(page, "b1").locator(".captured.black")).toBeVisible();
  await button(page, "Undo").click();
  await expectStones(page, "", "");
  await expectMarks(page, "win", "c1 a2 b2 c2 a3");
  await expectMarks(page, "captured", "");
  await expect(page.locator(".lines polyline")).toHaveCount(0);
});

test("a verdict stays with its own position when the server is slow @server", async ({ page }) => {
  await hideVerdicts(page);
  await page.goto("/analyse#5,c3,a1");
  await expectStones(page, "c3", "");
  const held = [];
  await page.route("**/api/position", (route) => held.push(route), { times: 1 });
  await page.keyboard.press("n");
  await expect.poll(() => held.length).toBe(1);
  await button(page, "Solve").click();
  await expect(page.locator(".verdict")).toHaveText("Proven Black wins, unless White may swap.");
  await expect(page.locator(".board .mark.loss")).toHaveCount(24);
  await held[0].continue();
  await expectStones(page, "c3", "a1");
});

test("another address, or going back, loses no work", async ({ page }) => {
  await page.goto("/analyse#5,c3");
  await expectStones(page, "c3", "");
  await page.goto("/proofs#template");
  await page.goto("/analyse");
  await play(page, "b2");
  await expect(page).toHaveURL(/c3b2$/);
  await page.getByLabel("Comment").fill("keep me");
  await page.goBack();
  await expect(page.getByRole("heading", { name: /templates/i, level: 1 })).toBeVisible();
  await page.goBack();
  await expect(page.locator(".tree button")).toHaveText(["Start", "1 c3", "2 b2*"]);
  await page.goto("/analyse#3,a1");
  await expectStones(page, "a1", "");
  await page.reload();
  await button(page, "Undo").click();
  await expect(page.locator(".tree button")).toHaveText(["Start", "1 c3", "2 b2*"]);
});

test("the engine's buttons stay where they are while its verdict comes", async ({ page }) => {
  await hideVerdicts(page);
  await page.goto("analyse/#7,d4c3");
  await expect(page.locator(".verdict")).toHaveText("The verdict is hidden.");
  const place = () => button(page, "Download proof").boundingBox();
  const before = await place();
  await button(page, "Solve").click();
  await expect(page.locator(".verdict")).toContainText("34 moves do it");
  expect(await place()).toEqual(before);
});
