// Puzzles: solving and composing them, checking one's own, and printing.

import { Refusal, superseding } from "../common/api.js";
import { fill, html, loadStyle } from "../common/dom.js";
import { attempt, dismiss } from "../common/notices.js";
import { addressFields } from "../common/storage.js";
import { showEditor } from "./editor.js";
import { showGallery } from "./gallery.js";
import { showPrinting } from "./printing.js";
import { showTrainer } from "./trainer.js";

const TABS = { solve: "Solve", check: "Check your own", print: "Print" };

/** @param {HTMLElement} main */
export async function start(main) {
  await loadStyle("/puzzles/style.css");
  const [tabs, content] = [html("nav", { "aria-label": "Things to do" }), html("div")];
  const nextSignal = superseding();
  fill(main, html("div", { class: "tabs row" }, tabs), content);
  const route = () => {
    const [fields, signal] = [addressFields(), nextSignal()];
    const tab = Object.keys(TABS).find((name) => fields.has(name)) ?? "solve";
    fill(
      tabs,
      Object.entries(TABS).map(([name, title]) =>
        html("a", { href: `#${name}`, "aria-current": name === tab && "page" }, title),
      ),
    );
    const choose = () => {
      if (tab === "check") return showEditor(fields, signal);
      if (tab === "print") return showPrinting(signal);
      return fields.has("puzzle") || fields.has("size")
        ? showTrainer(fields, signal)
        : showGallery(signal);
    };
    dismiss();
    attempt(async () => {
      try {
        fill(content, await choose());
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        fill(content, html("p", { class: "fault", role: "alert" }, error.message));
      }
      scrollTo(0, 0);
    });
  };
  addEventListener("hashchange", route);
  route();
}
