import { readFileSync } from "node:fs";
import { builtFile } from "../../core/built-file.js";
import type { Page } from "./page.js";

export const REPORT_FILE = "report.html";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/** One file that needs nothing else. Users' text is only ever inside the JSON, which holds no `<`. */
export function renderPage(page: Page): string {
  const sections = page.sections.filter(({ blocks }) => blocks.length > 0);
  const data = JSON.stringify({ ...page, sections }).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Credence report</title>
<link rel="icon" href="data:,">
<style>${readFileSync(builtFile("page.css"), "utf8")}</style>
</head>
<body>
<noscript>This report is drawn by a script. Its figures are in summary.json too.</noscript>
<script type="application/json" id="page">${data}</script>
<script>${readFileSync(builtFile("page.js"), "utf8")}</script>
</body>
</html>
`;
}
