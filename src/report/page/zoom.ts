import { formatDay } from "../../data/day.js";
import { button, onEvent } from "./dom.js";

/** In days. */
export type Period = readonly [from: number, to: number];

let current: Period | undefined;
const events = new EventTarget();

/** The days that all plots over time show. While there are none, each shows all of its own. */
export function zoomed(): Period | undefined {
  return current;
}

export function zoom(period?: Period): void {
  current = period;
  events.dispatchEvent(new Event("zoom"));
}

export function onZoom(owner: Node, listener: () => void): void {
  onEvent(events, "zoom", owner, listener);
}

/** Shown while the plots are zoomed, since the tables beside them still cover the whole run. */
export function zoomButton(): HTMLElement {
  const node = Object.assign(
    button("", () => zoom()),
    { hidden: true, className: "zoomed", title: "Show the whole run" },
  );
  onZoom(node, () => {
    node.hidden = !current;
    if (current)
      node.textContent = `${formatDay(Math.ceil(current[0]))} to ${formatDay(Math.floor(current[1]))} ×`;
  });
  return node;
}
