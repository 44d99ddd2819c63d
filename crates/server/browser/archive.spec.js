import { mkdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { button, chooseFile, expect, expectAccessible, expectStones, test } from "./fixtures.js";
import { startServer } from "./launch.js";

const GAMES = `(;GM[11]SZ[4]PB[<b>player 1</b>]PW[player 2]RE[W+];B[c2];W[b3];B[a4])
(;GM[11]SZ[4]PB[player 3]PW[player 2]RE[B+];B[b3];W[c2])
(;GM[11]SZ[4];B[z9])
(;GM[11]SZ[4]RE[B+];B[a1])`;

const panel = (page) => page.getByRole("region", { name: "Archive" });

test("without an archive, the panel says how to get one", async ({ page }) => {
  await page.goto("/analyse");
  await expect(panel(page)).toContainText("hexproof serve --db");
});

test("games are added, counted beside their verdicts, filtered and opened", async ({
  page,
}, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  const server = await startServer(["--threads", "1", "--db", info.outputPath("games.db")]);
  try {
    await page.goto(`${server.address}analyse#4`);
    await expect(panel(page)).toContainText("The archive is empty");
    await chooseFile(page, "Add games…", "club.gz", gzipSync(GAMES));
    await expect(page.getByRole("dialog")).toContainText("Added 3 games");
    await expect(page.getByRole("dialog")).toContainText("club.gz: game 3, line 3");
    await page.keyboard.press("Escape");
    await expect(panel(page).locator("tbody tr")).toHaveText([
      "c2 = b3250%Proven win",
      "a1 = d41100%Proven loss",
    ]);
    await page.setViewportSize({ width: 360, height: 740 });
    await expectAccessible(page);

    await button(page, "c2 = b3").click();
    await expect(panel(page)).toContainText("2 games came here");
    await expect(panel(page)).toContainText("<b>player 1</b> lost to player 2");
    await page.getByLabel("Only games of").fill("3");
    await button(page, "player 3").click();
    await expect(panel(page)).toContainText("1 game came here");
    await page.getByRole("button", { name: /player 3 beat player 2.*turned/ }).click();
    await expectStones(page, "b3", "");
    await expect(page.locator(".about")).toContainText("player 3");
  } finally {
    await server.stop();
  }
});
