// Drawing the table: the seats, clockwise round the two piles.
import { drawCard, drawFan, drawGap, spoken } from "./cards.js";
import { classes, counted, filled, html } from "./elements.js";

/**
 * @typedef {{ label: string, act: () => void }} Tap What makes a pile or a meld a button.
 * @typedef {{ index: number, label: string, cards: string[], isBroken?: boolean, tap?: Tap }} DrawnMeld
 * @typedef {object} DrawnSeat
 * @property {number} index
 * @property {string} name
 * @property {string | null} total
 * @property {string[][]} tags Words, and how to paint them.
 * @property {boolean} isActing
 * @property {string[]} hand
 * @property {DrawnMeld[]} melds
 * @property {(Node | string)[][]} remarks
 * @typedef {{ stock: number | null, discards: string[], caption: string, isDead: boolean, draw?: Tap, take?: Tap }} Piles
 * @typedef {object} DrawnTable
 * @property {string} name
 * @property {string[]} about
 * @property {string[]} wilds
 * @property {Piles | null} piles
 * @property {DrawnSeat[]} seats From the one that is drawn at the bottom.
 * @property {boolean} meldsEarly
 * @property {boolean} [isFaulty]
 */

/** Grid areas, clockwise from the bottom, and that of the piles in their midst. */
function seating(count) {
  const sides = count > 6 ? Math.ceil((count - 6) / 2) : 0;
  const below = Math.floor((count - 2 * sides) / 2) || 1;
  const above = count - 2 * sides - below;
  const last = 2 + Math.max(sides, 1);
  const row = (line, seats) => Array.from({ length: seats }, (_, n) => `${line} / ${1 + (n * 6) / seats} / auto / span ${6 / seats}`);
  const side = (column) => Array.from({ length: sides }, (_, n) => `${2 + n} / ${column} / auto / span 2`);
  const ring = [...row(last, below).reverse(), ...side(1).reverse(), ...row(1, above), ...side(5)];
  if (below === 3) ring.push(ring.shift());
  return { ring, middle: sides ? `2 / 3 / ${last} / 5` : "2 / 1 / auto / -1" };
}

function placed(node, area) {
  node.style.setProperty("--place", area);
  return node;
}

function tappable(node, tap) {
  if (!tap) return node;
  const button = html("button", { type: "button", class: "tap", "aria-label": tap.label }, node);
  button.addEventListener("click", tap.act);
  return button;
}

function drawMeld(meld) {
  const fan = drawFan(classes("meld", { broken: meld.isBroken }), meld.label, meld.cards, []);
  const number = html("span", { class: "number", "aria-hidden": true }, meld.label);
  return tappable(html("div", { class: "laid" }, filled(fan, { id: `meld-${meld.index}` }, []), number), meld.tap);
}

function drawSeat(seat, wilds) {
  return html(
    "div",
    { class: classes("seat", { acting: seat.isActing }), id: `seat-${seat.index}` },
    html(
      "div",
      { class: "plate" },
      html("h2", {}, seat.name),
      html("span", { class: "total" }, seat.total),
      seat.tags.map(([words, kind]) => html("span", { class: `tag ${kind}` }, words)),
    ),
    seat.hand.length > 0 && filled(drawFan("hand", "Hand", seat.hand, wilds), { id: `hand-${seat.index}` }, []),
    seat.remarks.map((words) => html("p", { class: "remark" }, words)),
    seat.melds.length > 0 && html("div", { class: "melds" }, seat.melds.map(drawMeld)),
  );
}

function drawPiles({ stock, discards, caption, isDead, draw, take }, wilds) {
  const top = discards.at(-1);
  const pile = (id, label, drawn, words) =>
    html("div", { class: classes("pile", { dead: id === "pile" && isDead }), id, role: "img", "aria-label": label }, drawn.length ? drawn : drawGap(), words);
  return html(
    "div",
    { class: "piles" },
    tappable(pile("stock", `Stock: ${stock === null ? "not counted" : counted(stock, "card")}`,
      Array.from({ length: Math.min(stock ?? 2, 2) }, () => drawCard("?")), stock === null ? "Stock" : `Stock · ${stock}`), draw),
    tappable(pile("pile", `${caption}: ${top ? spoken(top, wilds.includes(top)) : "none"}`,
      discards.map((code) => drawCard(code, wilds.includes(code))), caption), take),
  );
}

/** @param {HTMLElement} felt @param {DrawnTable} table */
export function drawFelt(felt, table) {
  const { ring, middle } = seating(table.seats.length);
  const motto = html("div", { class: "motto" }, html("h2", {}, table.name), table.about.map((words) => html("p", {}, words)));
  felt.className = classes("felt", { crowded: table.seats.length > 4, faulty: table.isFaulty, "with-melds": table.meldsEarly });
  felt.replaceChildren(
    placed(html("div", { class: "middle" }, motto, table.piles && drawPiles(table.piles, table.wilds)), middle),
    ...table.seats.map((seat, n) => placed(drawSeat(seat, table.wilds), ring[n])),
  );
}
