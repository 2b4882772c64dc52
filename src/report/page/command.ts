import { button, element } from "./dom.js";

/** Text to paste, with a button that copies it. Where the browser forbids that, the text is left selected. */
export function drawCommand(text: string): HTMLElement {
  const code = element("code", "", text);
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C";
    }
  });
  return element("div", "command", code, copy);
}
