import type { Section } from "../html/page.js";
import { drawBlocks } from "./blocks.js";
import { button, element } from "./dom.js";
import { zoom, zoomButton, zoomed } from "./zoom.js";

/** Shows one run or symbol over the page. Its plots start unzoomed, and the page gets its own zoom back afterwards. */
export function openDialog({ title, blocks }: Section): void {
  const before = zoomed();
  if (before) zoom();
  const close = button("Close", () => dialog.close());
  const head = element("div", "head", element("h2", "", title), zoomButton(), close);
  const dialog = element(
    "dialog",
    "",
    element("div", "", head, element("section", "", ...drawBlocks(blocks))),
  );
  dialog.ariaLabel = title;
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (zoomed() !== before) zoom(before);
  });
  document.body.append(dialog);
  dialog.showModal();
}
