// Dark Hex: the optimal strategies, the announced openings, and a game against the equilibrium.

import { ask, superseding } from "../common/api.js";
import { fill, html, loadStyle } from "../common/dom.js";
import { attempt, dismiss } from "../common/notices.js";
import { showOpenings } from "./openings.js";
import { showPlay } from "./play.js";
import { addressOf, readSetting } from "./setting.js";
import { showWalk } from "./walk.js";

const TABS = [
  { tab: "strategy", title: "Strategy", show: showWalk },
  { tab: "openings", title: "Openings", show: showOpenings },
  { tab: "play", title: "Play", show: showPlay },
];

/** @param {HTMLElement} main */
export async function start(main) {
  const [{ boards }] = await Promise.all([ask("dark/boards", {}), loadStyle("/dark/style.css")]);
  const tabs = html("nav", { class: "tabs", "aria-label": "Dark Hex" });
  const [content, nextSignal] = [html("div"), superseding()];
  fill(main, tabs, content);
  const route = () => {
    const [setting, signal] = [readSetting(boards), nextSignal()];
    const current = TABS.find(({ tab }) => tab === setting.tab) ?? TABS[0];
    fill(
      tabs,
      TABS.map(({ tab, title }) =>
        html(
          "a",
          {
            href: `#${addressOf({ ...setting, tab })}`,
            // A tab may have changed the setting since this link was made.
            onclick: (event) => {
              event.currentTarget.href = `#${addressOf({ ...readSetting(boards), tab })}`;
            },
            "aria-current": tab === current.tab && "page",
          },
          title,
        ),
      ),
    );
    dismiss();
    attempt(async () => {
      // A changed setting draws the tab again, and must not lose the keyboard's place.
      const focused =
        content.contains(document.activeElement) && document.activeElement?.getAttribute("name");
      fill(content, await current.show({ ...setting, tab: current.tab }, signal));
      if (focused) content.querySelector(`select[name=${focused}]`)?.closest("select")?.focus();
    });
  };
  addEventListener("hashchange", route);
  route();
}
