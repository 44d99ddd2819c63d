import { defineConfig } from "@playwright/test";
import { launchOptions } from "./crates/server/browser/launch.js";

export default defineConfig({
  testDir: "crates/server/browser",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1280, height: 800 }, actionTimeout: 30_000 },
});
