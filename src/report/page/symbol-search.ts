import type { Table } from "../html/page.js";
import { element } from "./dom.js";
import { splitWords } from "./filter.js";
import { follow } from "./links.js";
import { findSymbol, SYMBOLS, symbolTrades } from "./symbols.js";
import { drawTable, tableRows } from "./table.js";

export function drawSymbolSearch(): HTMLElement {
  const options = Object.assign(element("datalist"), { id: "symbols" });
  for (const symbol of SYMBOLS) options.append(new Option(symbol));
  const input = Object.assign(element("input"), {
    type: "search",
    placeholder: "Any symbol",
    ariaLabel: "Any symbol",
  });
  input.setAttribute("list", options.id);
  const status = Object.assign(element("span", "caption"), { role: "status" });
  const form = element("form", "picker", input, element("button", "", "Open"), status, options);
  form.hidden = SYMBOLS.length === 0;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const symbol = findSymbol(input.value);
    status.textContent =
      symbol === undefined ? "The run had no trade in that symbol, and no view on it." : "";
    if (symbol !== undefined) follow({ symbol }, form);
  });
  return form;
}

/** The table has only the latest trades. A filter that names a symbol searches that symbol's own record. */
export function drawTrades(table: Table): HTMLElement {
  return drawTable(table, (query) => {
    const names = [query, ...splitWords(query)].map((word) => findSymbol(word.replace(/^symbol=/i, "")));
    const symbol = names.find((name) => name !== undefined);
    return symbol === undefined ? undefined : tableRows(symbolTrades(symbol));
  });
}
