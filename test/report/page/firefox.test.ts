import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { firefoxPath } from "../../support/browser.js";
import { folderWith } from "../../support/files.js";
import { describeNeeding } from "../../support/needs.js";
import { EVERY_CHART, reportOn, smallMarket, trendStrategy } from "../support.js";

// Playwright drives only its own build of Firefox. So a script in the page uses it, and prints what it saw.
const PROBE = `<script>
const errors = [];
addEventListener("error", ({ message }) => errors.push(message));
const drawn = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
const isBlank = (plot) => {
  const canvas = plot.querySelector("canvas");
  return !canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
};
async function use() {
  await drawn();
  document.querySelector(".plot").dispatchEvent(new KeyboardEvent("keydown", { key: "+" }));
  const isZoomed = !document.querySelector(".zoomed").hidden;
  document.querySelector("#profit .link").click();
  await drawn();
  const plots = [...document.querySelectorAll(".plot")];
  const symbol = document.querySelector("dialog[open] h2").textContent;
  return { isZoomed, symbol, plots: plots.length, blank: plots.filter(isBlank).length, errors };
}
addEventListener("load", () => use().catch(String).then((seen) => dump("seen " + JSON.stringify(seen) + "\\n")));
</script>`;

/** The first lets the probe print. The rest stop the spare processes and first-run pages, which cost most of the time. */
const PREFERENCES = Object.entries({
  "browser.dom.window.dump.enabled": true,
  "browser.aboutwelcome.enabled": false,
  "browser.newtab.preload": false,
  "browser.newtabpage.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.tabs.remote.separatePrivilegedContentProcess": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.ipc.processPrelaunch.enabled": false,
  "extensions.webextensions.remote": false,
  "fission.autostart": false,
  "network.process.enabled": false,
})
  .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`)
  .join("\n");

describeNeeding("Firefox on the PATH", firefoxPath, "the report in Firefox", () => {
  test("every plot is drawn, the keyboard zooms, and a symbol opens", async () => {
    const { path, comparison } = await reportOn(trendStrategy({ charts: () => EVERY_CHART }), {
      market: smallMarket,
    });
    const html = readFileSync(path, "utf8").replace("<body>", () => `<body>${PROBE}`);
    const folder = folderWith({ "report.html": html, "profile/user.js": PREFERENCES });
    const flags = ["--headless", "--offline", "--no-remote", "--profile", join(folder, "profile")];
    const firefox = spawn(firefoxPath, [...flags, join(folder, "report.html")], {
      stdio: ["ignore", "pipe", "ignore"],
      env: { ...process.env, HOME: folder },
      timeout: 50_000,
    });
    const closed = once(firefox, "close");
    let seen = "nothing";
    for await (const line of createInterface(firefox.stdout)) {
      if (!line.startsWith("seen ")) continue;
      seen = JSON.parse(line.slice("seen ".length));
      firefox.kill();
    }
    await closed;
    expect(seen).toMatchObject({
      isZoomed: true,
      symbol: comparison.portfolios[0].pnl[0].symbol,
      blank: 0,
      errors: [],
    });
    expect(seen.plots).toBeGreaterThan(12);
  });
});
