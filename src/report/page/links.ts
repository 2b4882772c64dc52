import type { Link } from "../html/page.js";
import { type Child, element } from "./dom.js";

export let follow: (link: Link, source: HTMLElement) => void;

/** Says what links do. Blocks draw links and links open blocks, so neither can import the other. */
export function onFollow(handler: typeof follow): void {
  follow = handler;
}

/** The content as a button, if there is a link. */
export function linked(link: Link | null | undefined, ...content: Child[]): HTMLElement {
  if (!link) return element("span", "", ...content);
  const node = element("button", "link", ...content);
  node.title = "zoom" in link ? "Zoom the charts to it" : "Open it";
  node.addEventListener("click", () => follow(link, node));
  return node;
}
