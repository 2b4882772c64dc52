import { clamp } from "../../math/statistics.js";
import { type Period, zoom } from "./zoom.js";

const SHORTEST_ZOOM_DAYS = 2;
/** In pixels. A shorter drag is a tap. */
const SHORTEST_DRAG = 8;

/** A plot, as the pointer and the keyboard see it. A share runs from 0 at its left edge to 1 at its right. */
export interface Surface {
  readonly x: readonly number[];
  readonly canZoom: boolean;
  /** What is in view. */
  period(): Period;
  /** The place in `x` whose values are shown. */
  place(): number;
  pointAt(share: number): void;
  shade(from: number, to: number): void;
}

/** Shows `length` days with `day` at `share` of the width, as far as the plot's own days allow. */
function zoomAround({ x }: Surface, day: number, share: number, length: number): void {
  const [first, last] = [x[0], x[x.length - 1]];
  const days = Math.max(length, SHORTEST_ZOOM_DAYS);
  const from = clamp(day - share * days, first, last - days);
  zoom(days < last - first ? [from, from + days] : undefined);
}

/** A tap reads, a drag with the mouse or one finger zooms to its span, and two fingers pinch. */
export function followPointer(area: HTMLElement, surface: Surface): void {
  const pointers = new Map<number, { start: number; day: number; share: number }>();
  let hasPinched = false;
  const shareAt = ({ clientX }: PointerEvent): number => {
    const { left, width } = area.getBoundingClientRect();
    return clamp((clientX - left) / width, 0, 1);
  };
  const dayAt = (share: number): number => {
    const [from, to] = surface.period();
    return from + share * (to - from);
  };
  area.addEventListener("pointerdown", (event) => {
    const share = shareAt(event);
    surface.pointAt(share);
    if (!surface.canZoom || event.button !== 0) return;
    area.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { start: share, day: dayAt(share), share });
    hasPinched = pointers.size > 1;
  });
  area.addEventListener("pointermove", (event) => {
    const pointer = pointers.get(event.pointerId);
    if (!pointer) return;
    pointer.share = shareAt(event);
    const [a, b] = pointers.values();
    if (b) zoomAround(surface, a.day, a.share, Math.abs((b.day - a.day) / (b.share - a.share)) || 0);
    else if (!hasPinched) surface.shade(a.start, a.share);
  });
  const release = (event: PointerEvent): void => {
    const pointer = pointers.get(event.pointerId);
    if (!pointer) return;
    pointers.delete(event.pointerId);
    surface.shade(0, 0);
    const isDrag = Math.abs(pointer.share - pointer.start) * area.clientWidth >= SHORTEST_DRAG;
    if (event.type === "pointercancel" || hasPinched || !isDrag) return;
    const [from, to] = [pointer.day, dayAt(pointer.share)].sort((a, b) => a - b);
    if (to - from >= SHORTEST_ZOOM_DAYS) zoom([from, to]);
  };
  area.addEventListener("pointerup", release);
  area.addEventListener("pointercancel", release);
}

export const KEY_HELP = "Arrow keys read the values, plus and minus zoom, and 0 shows all.";

export function followKeys(host: HTMLElement, surface: Surface): void {
  const { x } = surface;
  const shareOf = (place: number): number => {
    const [from, to] = surface.period();
    return (x[place] - from) / (to - from);
  };
  const moveTo = (wanted: number, scale = 1): void => {
    const place = clamp(wanted, 0, x.length - 1);
    const [from, to] = surface.period();
    const share = clamp(shareOf(place), 0, 1);
    if (surface.canZoom && (scale !== 1 || share !== shareOf(place))) {
      zoomAround(surface, x[place], share, scale * (to - from));
    }
    surface.pointAt(clamp(shareOf(place), 0, 1));
  };
  host.addEventListener("keydown", (event) => {
    const place = surface.place();
    const stride = event.shiftKey ? Math.ceil(x.length / 20) : 1;
    const moves: Record<string, [place: number, scale?: number]> = {
      ArrowLeft: [place - stride],
      ArrowRight: [place + stride],
      Home: [0],
      End: [x.length],
      "+": [place, 0.5],
      "=": [place, 0.5],
      "-": [place, 2],
      "0": [place, Infinity],
    };
    if (!moves[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    moveTo(...moves[event.key]);
  });
}
