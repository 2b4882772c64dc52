import type { Section } from "../html/page.js";
import { drawBlocks } from "./blocks.js";
import { page } from "./data.js";
import { openDialog } from "./dialog.js";
import { element } from "./dom.js";
import { onFollow } from "./links.js";
import { symbolSection } from "./symbols.js";
import { themeButton } from "./theme.js";
import { zoom, zoomButton } from "./zoom.js";
import "./page.css";
import "./figures.css";

onFollow((link, source) => {
  if ("detail" in link) return openDialog(page.details?.[link.detail] as Section);
  if ("symbol" in link) return openDialog(symbolSection(link.symbol));
  zoom(link.zoom);
  source.closest("section")?.scrollIntoView();
});

const idOf = (title: string): string => title.toLowerCase().replaceAll(" ", "-");
const links = page.sections.map(({ title }) =>
  Object.assign(element("a", "", title), { href: `#${idOf(title)}` }),
);
const sections = page.sections.map(({ title, blocks }) =>
  Object.assign(element("section", "", element("h2", "", title), ...drawBlocks(blocks)), { id: idOf(title) }),
);

document.title = `${page.title} · Credence`;
document.body.append(
  element(
    "nav",
    "",
    element(
      "div",
      "bar",
      element("b", "", "Credence"),
      element("div", "links", ...links),
      zoomButton(),
      themeButton(),
    ),
  ),
  element(
    "main",
    "",
    element(
      "header",
      "",
      element("h1", "", page.title),
      element("p", "", page.subtitle),
      page.warning !== undefined && element("p", "warning", page.warning),
    ),
    ...sections,
  ),
);
