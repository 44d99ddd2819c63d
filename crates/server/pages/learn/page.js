// Learn: the theory of Hex, one short topic at a time.

import { superseding } from "../common/api.js";
import { fill, html, loadStyle } from "../common/dom.js";
import { attempt, dismiss } from "../common/notices.js";
import { addressFields } from "../common/storage.js";

/** Each is a module here whose `show(signal)` gives its element. `#topic=NAME` picks one. */
const TOPICS = [
  { name: "no-draws", title: "No draws" },
  { name: "fixed-points", title: "Fixed points" },
  { name: "stealing", title: "Strategy stealing" },
  { name: "pairing", title: "Pairing" },
  { name: "counting", title: "Counting" },
  { name: "hardness", title: "Why it is hard" },
  { name: "shannon", title: "The Shannon game" },
  { name: "playing", title: "How to play well" },
];

/** @param {HTMLElement} main */
export async function start(main) {
  await loadStyle("/learn/style.css");
  const [tabs, content] = [html("nav", { "aria-label": "Topics" }), html("div")];
  const nextSignal = superseding();
  fill(main, html("div", { class: "tabs row" }, tabs), content);
  const route = () => {
    const [wanted, signal] = [addressFields().get("topic"), nextSignal()];
    const topic = TOPICS.find(({ name }) => name === wanted) ?? TOPICS[0];
    fill(
      tabs,
      TOPICS.map(({ name, title }) =>
        html("a", { href: `#topic=${name}`, "aria-current": name === topic.name && "page" }, title),
      ),
    );
    dismiss();
    fill(content);
    attempt(async () => {
      const element = await (await import(`./${topic.name}.js`)).show(signal);
      signal.throwIfAborted();
      fill(content, element);
      scrollTo(0, 0);
    });
  };
  addEventListener("hashchange", route);
  route();
}
