// A stage's drawing, which may be far larger than the window: it scrolls, zooms and follows the play.

import { iconButton, row } from "../common/controls.js";
import { html, svg } from "../common/dom.js";

/** @import {Player} from "../common/types.js" */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {number} radius
 * @property {{path: string, color: string, width: number, pitch: number | null}[]} strokes
 * @property {{name: string, label: string, x: number, y: number, owner: Player | null, chooser: Player | null}[]} spots
 */

const [SMALLEST, LARGEST] = [0.05, 4];

export class StageView {
  #picture;
  #scale = 1;
  #drawing;
  #window = html("div", {
    class: "stage-window",
    tabindex: 0,
    role: "group",
    "aria-label": "The drawing. Its moves are also listed as buttons.",
  });
  /** @type {Map<string, SVGElement>} */
  #spots = new Map();

  /**
   * @param {Picture} picture
   * @param {(name: string) => unknown} onPick
   */
  constructor(picture, onPick) {
    this.#picture = picture;
    const { width, height, radius } = picture;
    const strokes = picture.strokes.map(({ path, color, width, pitch }) =>
      svg("path", {
        d: path,
        stroke: color,
        "stroke-width": width,
        "stroke-dasharray": pitch && `0 ${pitch}`,
      }),
    );
    const spots = picture.spots.map(({ name, label, x, y, owner, chooser }) => {
      const element = svg(
        "g",
        {
          "data-spot": name,
          "data-owner": owner,
          transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})`,
          onclick: () => onPick(name),
        },
        svg("circle", { class: "halo", r: radius + 4 }),
        svg("circle", { class: "disc", r: radius }),
        chooser && svg("circle", { class: `chooser ${chooser}`, r: 4 }),
        label && svg("text", { x: radius + 2, y: -radius }, label),
      );
      this.#spots.set(name, element);
      return element;
    });
    this.#drawing = svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
      strokes,
      spots,
    );
    this.#window.append(this.#drawing);
    this.#zoom(Math.max(1, 8 / radius));
    this.zoomButtons = row(
      iconButton("Zoom out", "M5 10h10", () => this.#zoom(1 / 1.6)),
      iconButton("Zoom in", "M5 10h10M10 5v10", () => this.#zoom(1.6)),
    );
    this.element = this.#window;
  }

  /**
   * @param {{player: Player, move: string}[]} line
   * @param {string[]} sensible
   */
  show(line, sensible) {
    const takers = new Map(line.map(({ player, move }) => [move, player]));
    for (const [name, element] of this.#spots) {
      const marks = [
        takers.get(name),
        sensible.includes(name) && "sensible",
        name === line.at(-1)?.move && "latest",
      ]
        .filter(Boolean)
        .join(" ");
      if (marks !== (element.getAttribute("class") ?? "")) element.setAttribute("class", marks);
    }
    const spot = this.#picture.spots.find(
      ({ name }) => name === (sensible[0] ?? line.at(-1)?.move),
    );
    if (spot) requestAnimationFrame(() => this.#reveal(spot.x * this.#scale, spot.y * this.#scale));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #reveal(x, y) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    const isInView =
      Math.abs(x - scrollLeft - clientWidth / 2) < 0.4 * clientWidth &&
      Math.abs(y - scrollTop - clientHeight / 2) < 0.35 * clientHeight;
    if (!isInView) this.#window.scrollTo(x - clientWidth / 2, y - clientHeight / 2);
  }

  /** @param {number} factor */
  #zoom(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    const growth = Math.min(LARGEST, Math.max(SMALLEST, this.#scale * factor)) / this.#scale;
    this.#scale *= growth;
    this.#drawing.setAttribute("width", `${this.#picture.width * this.#scale}`);
    this.#drawing.setAttribute("height", `${this.#picture.height * this.#scale}`);
    this.#window.scrollTo(
      (scrollLeft + clientWidth / 2) * growth - clientWidth / 2,
      (scrollTop + clientHeight / 2) * growth - clientHeight / 2,
    );
  }
}
