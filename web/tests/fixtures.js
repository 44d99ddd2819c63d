// What every browser test has: a server or a file host, a watch on errors, and words for the board.

import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { startHost } from "./host.js";
import { startServer } from "./launch.js";

export { expect };

export const test = base.extend({
  hosting: ["server", { option: true, scope: "worker" }],
  server: [
    async ({ hosting }, use) => {
      const server = await (hosting === "site" ? startHost() : startServer(["--threads", "1"]));
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.address),
  page: async ({ page }, use) => {
    // The app's root may lie below the host's.
    const goto = page.goto.bind(page);
    page.goto = (address, options) => goto(address.replace(/^\//, "./"), options);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const cell = (page, name) => page.locator(`.stage [data-cell="${name}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const status = (page) => page.locator(".status");

/** Opens a tab or an exercise. The last one stays until the change of address has been handled. */
export async function visit(page, name) {
  const link = page.getByRole("main").getByRole("link", { name, exact: true });
  await link.click();
  await expect(link).toHaveAttribute("aria-current", "page");
}

/** The names of the cells that match a selector, row by row. */
export const cellsWith = (page, selector) =>
  page
    .locator(`.stage [data-cell]${selector}`)
    .evaluateAll((cells) => cells.map(({ dataset }) => dataset.cell).join(" "));

export async function expectStones(page, black, white) {
  const stones = () =>
    Promise.all(["black", "white"].map((player) => cellsWith(page, `[data-stone=${player}]`)));
  await expect.poll(stones).toEqual([black, white]);
}

export function expectMarks(page, kind, cells) {
  return expect.poll(() => cellsWith(page, `:has(.mark.${kind})`)).toBe(cells);
}

/** Clicks each cell when the board is ready for a stone. */
export async function play(page, cells) {
  for (const name of cells.split(" ")) {
    await expect(page.locator(".stage .board")).not.toHaveAttribute("data-hand", "none");
    await cell(page, name).click();
    await expect(cell(page, name)).not.toHaveAttribute("data-stone", "none");
  }
}

/** Firefox does not tell its driver of a blob's download, so the blob is taken from the link. */
async function offered(page, control) {
  await page.evaluate(() => {
    const [blobs, create] = [new Map(), URL.createObjectURL];
    URL.createObjectURL = (blob) => {
      const address = create(blob);
      blobs.set(address, blob);
      return address;
    };
    window.offered = new Promise((done) => {
      HTMLAnchorElement.prototype.click = function () {
        done(blobs.get(this.href));
      };
    });
  });
  await control.click();
  return Buffer.from(await page.evaluate(async () => [...(await (await window.offered).bytes())]));
}

export async function downloaded(page, control) {
  if (test.info().project.name === "firefox") return offered(page, control);
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFile(await download.path());
}

export async function openText(page, text) {
  await button(page, "Open…").click();
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await button(page, "Open").click();
}

export function chooseFile(page, label, name, content) {
  return chooseFiles(page, label, { [name]: content });
}

export async function chooseFiles(page, label, contents) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, label).click(),
  ]);
  await chooser.setFiles(
    Object.entries(contents).map(([name, content]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(content),
    })),
  );
}

export function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
}

/** Drops files, given by their names, on an element. */
export function drop(target, contents) {
  return target.evaluate((element, contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(contents))
      dataTransfer.items.add(new File([text], name));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

/** In both themes: nothing that axe calls serious, and nothing wider than the window. */
export async function expectAccessible(page) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await (colorScheme === "dark"
      ? axe.withRules("color-contrast")
      : axe
    ).analyze();
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    ).toEqual([]);
  }
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
  ).toBeLessThanOrEqual(0);
}
