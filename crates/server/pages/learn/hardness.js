// Why Hex is hard: a formula becomes a Hex position, and each stage on the way can be played.

import { button, row } from "../common/controls.js";
import { fill, html } from "../common/dom.js";
import { lesson } from "./lesson.js";
import { stageGame } from "./stage-game.js";

const EXAMPLE =
  "c For every x1 there is an x2\nc that differs from it.\np cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n";

/** @type {Record<string, [string, string]>} Each stage's title, and how it is played. */
const STAGES = {
  qbf: [
    "Formula",
    "The variables are set from the top down, each by the player whose dot it has. Black wins if every clause has a true literal.",
  ],
  geography: [
    "Geography",
    "Take turns to move along an arrow, to a place not yet visited. Whoever cannot move loses. A dot shows who moves on.",
  ],
  "planar-geography": [
    "Planar",
    "The same game, with no crossing arrows and at most three at a place.",
  ],
  "graph-hex": [
    "Graph-Hex",
    "Take turns to claim a yellow vertex. Black wants a path from s to t, and has the lines already. White wants to stop it.",
  ],
  hex: ["Hex", "Plain Hex, with only the yellow cells left. Black joins top and bottom."],
};

/** @param {AbortSignal} signal */
export async function show(signal) {
  const [stages, rules] = [row(), html("p", { class: "faint lead" })];
  const game = stageGame(
    {
      label: "A formula, in QDIMACS",
      example: EXAMPLE,
      stage: "qbf",
      roles: {
        black: "Black, who says that it is true",
        white: "White, who says that it is false",
      },
      onStages: (sizes, stage, choose) => {
        const hadFocus = stages.contains(document.activeElement);
        fill(
          stages,
          sizes.map(({ name }) =>
            button(STAGES[name][0], () => choose(name), { "aria-pressed": `${name === stage}` }),
          ),
        );
        if (hadFocus)
          stages.querySelectorAll("button")[sizes.findIndex(({ name }) => name === stage)].focus();
        const own = sizes.find(({ name }) => name === stage);
        fill(
          rules,
          `${STAGES[stage][1]} (${own?.board?.replace("x", " × ") ?? own?.size} ${own?.unit})`,
        );
      },
    },
    signal,
  );
  const text = () => ({
    "The claim": [
      "Deciding whether a formula with “for all” and “there is” is true is as hard as any problem that fits in a reasonable amount of memory: it is PSPACE-complete. Stefan Reisch showed in 1981 that any such formula can be turned into a Hex position which Black wins just if it is true. So a quick way to solve Hex positions would solve them all.",
    ],
    "From a formula to Geography": [
      "The token goes through one diamond for each variable, and the side that it takes is the value. White then names a clause, and Black one of its literals. If the token has been there, White is stuck. If not, White moves there and Black is stuck.",
      "Where two arrows would cross, they share a stretch instead. White picks the way out, and Black can punish the wrong one by the same kind of test.",
    ],
    "From Geography to Hex": [
      "Now the token is the tip of Black's chain. Every move of Black's threatens to reach one of the black regions beside it, which are all linked to the bottom, so White must answer. And White always threatens to cut off the tip, so Black must go on. Only at a choice is anyone free. Try leaving the path, and see how it is punished.",
      "Last, each line becomes a chain of black stones, each vertex an empty cell, and White fills the rest. The solver here knows none of this: it searches each stage as it would any graph.",
    ],
  });
  return lesson(
    {
      title: "Why it is hard",
      lead: "One game in five disguises. Whoever is right about the formula wins them all.",
      stage: [stages, rules, ...game.stage],
      controls: game.controls,
      text,
      draw: () => {},
    },
    signal,
  );
}
