export type Child = Node | string | false | undefined;

/** The width below which the styles change too. */
export const NARROW: MediaQueryList = matchMedia("screen and (max-width: 760px)");

/** Listens for as long as `owner` is on the page. */
export function onEvent(source: EventTarget, type: string, owner: Node, listener: () => void): void {
  const listen = (): void => (owner.isConnected ? listener() : source.removeEventListener(type, listen));
  source.addEventListener(type, listen);
}

/** Strings become text nodes, so nothing that a user wrote is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const node = element("button", "", label);
  node.addEventListener("click", onClick);
  return node;
}

/** Buttons of which one is pressed, the first to begin with. */
export function choice(labels: readonly string[], onChoose: (index: number) => void): HTMLElement {
  const press = (chosen: number): void => {
    for (const [index, node] of buttons.entries()) node.ariaPressed = String(index === chosen);
  };
  const buttons = labels.map((label, index) =>
    button(label, () => {
      press(index);
      onChoose(index);
    }),
  );
  press(0);
  return element("div", "choice", ...buttons);
}

/** Places values from the least to the greatest of `values` along a track. */
export class Track {
  readonly low: number;
  readonly high: number;

  constructor(values: readonly number[]) {
    this.low = values.reduce((least, value) => Math.min(least, value), Infinity);
    this.high = values.reduce((most, value) => Math.max(most, value), -Infinity);
  }

  mark(className: string, value: number, text?: string): HTMLElement {
    const node = element("i", className, text);
    node.style.left = this.#share(value - this.low);
    return node;
  }

  span(from: number, to: number, colour: string): HTMLElement {
    const node = this.mark("span", Math.min(from, to));
    node.style.width = this.#share(Math.abs(to - from));
    node.style.background = colour;
    return node;
  }

  #share(distance: number): string {
    return `${(100 * distance) / (this.high - this.low || 1)}%`;
  }
}
