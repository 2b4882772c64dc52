import type { Block, Tabs } from "../html/page.js";
import { choice, element } from "./dom.js";
import { drawBars, drawHeatMap, drawRanges } from "./figures.js";
import { drawPlot } from "./plot.js";
import { drawRebalances } from "./rebalances.js";
import { drawTable } from "./table.js";

function caption({ caption: text }: Block): HTMLElement | undefined {
  return text ? element("p", "caption", text) : undefined;
}

function drawTabs({ tabs }: Tabs): HTMLElement {
  const view = element("div");
  const show = (index: number): void =>
    view.replaceChildren(element("div", "", caption(tabs[index]), renderContent(tabs[index])));
  show(0);
  return element(
    "div",
    "",
    choice(
      tabs.map(({ title = "" }) => title),
      show,
    ),
    view,
  );
}

function renderContent(block: Block): HTMLElement {
  switch (block.kind) {
    case "lead":
      return element("p", "", block.text);
    case "tiles":
      return element(
        "div",
        "",
        ...block.tiles.map(({ label, value, detail }) =>
          element(
            "div",
            "tile",
            element("span", "", label),
            element("b", "", value),
            element("span", "", detail),
          ),
        ),
      );
    case "notes":
      return element("ul", "", ...block.notes.map((note) => element("li", "", note)));
    case "facts":
      return element(
        "dl",
        "",
        ...block.facts.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]),
      );
    case "table":
      return drawTable(block);
    case "plot":
      return drawPlot(block);
    case "bars":
      return drawBars(block);
    case "heat-map":
      return drawHeatMap(block);
    case "ranges":
      return drawRanges(block);
    case "rebalances":
      return drawRebalances(block);
    case "tabs":
      return drawTabs(block);
  }
}

/** A `half` block with no such neighbour takes the whole row. */
export function drawBlocks(blocks: readonly Block[]): HTMLElement[] {
  let isSecond = false;
  return blocks.map((block, index) => {
    const isFirst = !isSecond && Boolean(block.half && blocks[index + 1]?.half);
    const className = `card is-${block.kind}${isFirst || isSecond ? " half" : ""}`;
    isSecond = isFirst;
    const title = block.title ? element("h3", "", block.title) : undefined;
    return element("article", className, title, caption(block), renderContent(block));
  });
}
