// Drawing cards. A code is `10h`, `JK`, a bare rank or `?`; `JK=8h` says what a wild stands for, `JK~8h` what it may.
import { classes, counted, filled, html, svg } from "./elements.js";

export const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs", t: "stars" };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

function parts(code) {
  const suit = code.slice(-1) in SUITS ? code.slice(-1) : "";
  return { rank: suit ? code.slice(0, -1) : code, suit };
}

export function cardName(code) {
  if (code === "?") return "unseen card";
  if (code === "JK") return "joker";
  const { rank, suit } = parts(code);
  return (RANKS[rank] ?? rank) + (suit && ` of ${SUITS[suit]}`);
}

export function spoken(code, isWild) {
  const [card, sign, standsFor] = code.split(/([=~])/);
  if (sign) return `${cardName(card)} ${sign === "=" ? "as" : "perhaps as"} ${cardName(standsFor)}`;
  return cardName(card) + (isWild ? " (wild)" : "");
}

const shape = (id, x, y, scale) => svg("use", { href: `#${id}`, transform: `translate(${x} ${y}) scale(${scale})` });
const stroke = (...where) => filled(shape(...where), { class: "stroke" }, []);

/** The corner, which stays in sight in a fan, and the picture, which leaves room for a wild's band. */
function face(code, hasBand) {
  const { rank, suit } = parts(code);
  const picture = (...shapes) => svg("g", { class: "picture" }, shapes);
  if (code === "JK") return [shape("jester", 2.5, 6, 0.85), picture(shape("jester", 22, 26, 1.35))];
  if (!suit) return [stroke(`rank-${rank}`, 7, 7, 1), picture(stroke(`rank-${rank}`, 27, hasBand ? 25 : 41, 1.6))];
  const crown = "JQK".includes(rank) && shape("crown", hasBand ? 33.5 : 32.2, hasBand ? 11 : 29, 0.64);
  const large = hasBand ? shape(`suit-${suit}`, 27, 28, 1.15) : shape(`suit-${suit}`, 25, 47, 1.25);
  return [stroke(`rank-${rank}`, 7, 7, 1), shape(`suit-${suit}`, 4.2, 31, 0.73), picture(large, crown)];
}

function band(sign, standsFor) {
  const { rank, suit } = parts(standsFor ?? "");
  const marks = sign
    ? [
        stroke(sign === "=" ? "sign-equals" : "sign-maybe", suit ? 4 : 13, 66, 0.66),
        stroke(`rank-${rank}`, suit ? 18.5 : 28, 64.5, 0.84),
        suit && shape(`suit-${suit}`, 34, 62.5, 0.78),
      ]
    : [stroke("sign-wild", 9, 66, 0.66)];
  return [svg("path", { class: "band", d: "M0 60h60v24H0z" }), svg("g", { class: "on-band" }, marks)];
}

/** @param {string} code @returns {SVGElement} */
export function drawCard(code, isWild = false) {
  const [card, sign, standsFor] = code.split(/([=~])/);
  const hasBand = isWild || Boolean(sign);
  const kind = card === "JK" ? "joker" : card === "?" ? "back" : parts(card).suit;
  return svg(
    "svg",
    { class: classes(`card ${kind}`, { wild: hasBand, open: sign }), viewBox: "0 0 60 84", "aria-hidden": true, "data-card": code },
    card === "?" ? svg("use", { href: "#back" }) : face(card, hasBand),
    hasBand && band(sign, standsFor),
  );
}

export const drawGap = () => svg("svg", { class: "card gap", "aria-hidden": true });

/** Overlapping cards, which a screen reader hears as one picture. */
export function drawFan(kind, label, codes, wilds) {
  const seen = codes.filter((code) => code !== "?").map((code) => spoken(code, wilds.includes(code)));
  const unseen = codes.length - seen.length;
  const words = [...seen, ...(unseen ? [counted(unseen, "unseen card")] : [])].join(", ") || "no cards";
  const fan = html(
    "div",
    { class: classes(`fan ${kind}`, { backs: !seen.length }), role: "img", "aria-label": `${label}: ${words}` },
    codes.map((code) => drawCard(code, wilds.includes(code))),
  );
  fan.classList.toggle("loose", kind === "hand" && codes.length <= 5);
  fan.style.setProperty("--gaps", Math.max(codes.length - 1, 1));
  return fan;
}

/** @param {string} code @returns {HTMLElement} */
export function drawPip(code) {
  const { rank, suit } = parts(code);
  const picture = svg("svg", { viewBox: "0 0 24 24" }, svg("use", { href: suit ? `#suit-${suit}` : "#jester" }));
  return html("span", { class: `pip ${suit || "joker"}`, role: "img", "aria-label": cardName(code) }, suit ? rank : "Joker", picture);
}
