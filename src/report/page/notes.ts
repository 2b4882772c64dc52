import { button, element } from "./dom.js";

const LONG_CHARACTERS = 260;
const SHOWN_CHARACTERS = 180;

/** The end of a long note, which is most often a list of symbols, waits behind a button. */
function drawNote(note: string): HTMLElement {
  if (note.length <= LONG_CHARACTERS) return element("li", "", note);
  const cut = note.lastIndexOf(" ", SHOWN_CHARACTERS) + 1;
  const rest = element("span", "unread", note.slice(cut));
  const more = button("… more", () => {
    rest.className = "";
    more.remove();
  });
  more.className = "link";
  return element("li", "", note.slice(0, cut), rest, more);
}

export function drawNotes(notes: readonly string[]): HTMLElement {
  return element("ul", "", ...notes.map(drawNote));
}
