import type { Block, Tabs } from "../html/page.js";
import { drawCommand } from "./command.js";
import { choice, element, onEvent } from "./dom.js";
import { drawBars, drawRanges } from "./figures.js";
import { drawHeatMap } from "./heat-map.js";
import { drawNotes } from "./notes.js";
import { drawPlot } from "./plot.js";
import { drawRebalances } from "./rebalances.js";
import { drawSymbolSearch, drawTrades } from "./symbol-search.js";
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
      return drawNotes(block.notes);
    case "facts":
      return element(
        "dl",
        "",
        ...block.facts.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]),
      );
    case "command":
      return drawCommand(block.text);
    case "group":
      return element("div", "group", ...drawBlocks(block.blocks));
    case "table":
      return block.isTrades ? drawTrades(block) : drawTable(block);
    case "symbol-search":
      return drawSymbolSearch();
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

/** Shows only its title until it is opened or printed, and is not drawn before then. */
function drawFolded(block: Block, className: string): HTMLElement {
  const node = element("details", className, element("summary", "", element("h3", "", block.title)));
  const fill = (): void => {
    if (node.children.length === 1) node.append(element("div", "", caption(block), renderContent(block)));
  };
  node.addEventListener("toggle", fill);
  onEvent(window, "beforeprint", node, () => {
    node.open = true;
    fill();
  });
  return element("article", "folded", node);
}

/** A `half` block with no such neighbour takes the whole row. */
export function drawBlocks(blocks: readonly Block[]): HTMLElement[] {
  let isSecond = false;
  return blocks.map((block, index) => {
    const isFirst = !isSecond && Boolean(block.half && blocks[index + 1]?.half);
    const className = `card is-${block.kind}${isFirst || isSecond ? " half" : ""}`;
    isSecond = isFirst;
    if (block.folded) return drawFolded(block, className);
    const title = block.title ? element("h3", "", block.title) : undefined;
    return element("article", className, title, caption(block), renderContent(block));
  });
}
