import type { Colour } from "../html/page.js";
import { button, element, onEvent } from "./dom.js";

const PALETTE_SIZE = 8;

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const resolved = new Map<string, string>();
const events = new EventTarget();

export function tint(colour: string, percent: number): string {
  return `color-mix(in srgb, ${colour} ${percent}%, var(--card))`;
}

/** Past the end of the palette, its colours come again, paler. */
export function css(colour: Colour): string {
  if (colour === "grey" || colour === "ink") return `var(--${colour})`;
  if (colour === "pale") return tint("var(--grey)", 12);
  const base = `var(--colour-${colour % PALETTE_SIZE})`;
  return colour < PALETTE_SIZE ? base : tint(base, 50);
}

/** The two ends of a diverging scale. */
export const COOL = css(0);
export const WARM = css(4);

export function swatch(colour: string): HTMLElement {
  const node = element("i", "swatch");
  node.style.background = colour;
  return node;
}

/** A canvas cannot read CSS variables. This gives it the colour's value in the theme of the moment. */
export function paint(colour: string): () => string {
  return () => {
    const known = resolved.get(colour);
    if (known) return known;
    const probe = document.head.appendChild(element("meta"));
    probe.style.color = colour;
    const value = getComputedStyle(probe).color;
    probe.remove();
    resolved.set(colour, value);
    return value;
  };
}

export function onRepaint(owner: Node, listener: () => void): void {
  onEvent(events, "repaint", owner, listener);
}

function repaint(): void {
  resolved.clear();
  events.dispatchEvent(new Event("repaint"));
}

/** The theme follows the system's until this is pressed. Paper is always light. */
export function themeButton(): HTMLElement {
  prefersDark.addEventListener("change", repaint);
  matchMedia("print").addEventListener("change", repaint);
  return button("Theme", () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : prefersDark.matches;
    dataset.theme = isDark ? "light" : "dark";
    repaint();
  });
}
