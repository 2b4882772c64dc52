import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";

const onPath = (name: string) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

export const BROWSER_NEED = "Chromium, on PATH or in CREDENCE_BROWSER";

/** The headless shell draws pages as Chromium does, and opens them sooner, since it has no window of its own. */
export const browserPath =
  process.env.CREDENCE_BROWSER ||
  ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].map(onPath).find(Boolean);

export const firefoxPath = onPath("firefox-esr") || onPath("firefox");

export const launchBrowser = () =>
  chromium.launch({
    executablePath: browserPath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });

/** Opens a page offline and waits until it is drawn. `problems` collects what it logs, throws or requests. */
export async function openReport(browser: Browser, path: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, offline: true, ...options });
  const url = pathToFileURL(path).href;
  const problems: string[] = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("request", (request) => request.url() !== url && problems.push(request.url()));
  await page.goto(url);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return { page, problems };
}
