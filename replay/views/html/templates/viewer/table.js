// Drawing the table at one step.
const codesOf = (text) => (text ? text.split(" ") : []);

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

function meldsAt(step, view) {
  const melds = [];
  for (let meld; (meld = read(`meld${melds.length}`, step, view)); ) {
    const [owner, label, cards, isBroken] = meld;
    melds.push({ index: melds.length, owner, label, cards: codesOf(cards), isBroken });
  }
  return melds;
}

function handAt(seat, step, view) {
  const [cards, hidden] = read(`hand${seat}`, step, view) ?? ["", 0];
  return [...Array(hidden).fill("?"), ...codesOf(cards)];
}

function drawMeld(meld) {
  const fan = drawFan(classes("meld", { broken: meld.isBroken }), meld.label, meld.cards, []);
  const number = html("span", { class: "number", "aria-hidden": true }, meld.label);
  return html("div", { class: "laid" }, filled(fan, { id: `meld-${meld.index}` }, []), number);
}

function drawSeat(seat, step, view, round, melds) {
  const [total, score, ...tags] = read(`seat${seat}`, step, view);
  const hand = handAt(seat, step, view), perhaps = read(`perhaps${seat}`, step, view);
  const own = melds.filter((meld) => meld.owner === seat);
  return html(
    "div",
    { class: classes("seat", { acting: read("actor", step, view) === seat }), id: `seat-${seat}` },
    html(
      "div",
      { class: "plate" },
      html("h2", {}, game.players[seat]),
      html("span", { class: "total" }, total),
      tags.map(([words, kind]) => html("span", { class: `tag ${kind}` }, words)),
      score && round.hasCards && html("span", { class: "tag loud" }, `${score} this round`),
    ),
    hand.length > 0 && filled(drawFan("hand", "Hand", hand, round.wilds), { id: `hand-${seat}` }, []),
    !hand.length && read(`hand${seat}`, step, view) && html("p", { class: "remark" }, "no cards in hand"),
    perhaps && html("p", { class: "remark" }, drawWords(perhaps)),
    own.length > 0 && html("div", { class: "melds" }, own.map(drawMeld)),
    score && !round.hasCards && html("p", { class: "remark" }, html("b", { class: "tally" }, score), " this round"),
  );
}

function drawPiles(step, view, round) {
  const [cards, caption, isDead] = read("pile", step, view);
  const stock = read("stock", step, view), discards = codesOf(cards), top = discards.at(-1);
  const pile = (id, label, drawn, words) =>
    html("div", { class: classes("pile", { dead: id === "pile" && isDead }), id, role: "img", "aria-label": label }, drawn.length ? drawn : drawGap(), words);
  return html(
    "div",
    { class: "piles" },
    pile("stock", `Stock: ${stock === null ? "not counted" : counted(stock, "card")}`,
      Array.from({ length: Math.min(stock ?? 2, 2) }, () => drawCard("?")), stock === null ? "Stock" : `Stock · ${stock}`),
    pile("pile", `${caption}: ${top ? spoken(top, round.wilds.includes(top)) : "none"}`,
      discards.map((code) => drawCard(code, round.wilds.includes(code))), caption),
  );
}

function drawTable(step, view) {
  const round = game.rounds[roundAt(step)], melds = meldsAt(step, view), count = game.players.length;
  const { ring, middle } = seating(count);
  const motto = html("div", { class: "motto" }, html("h2", {}, round.name), round.about.map((words) => html("p", {}, words)));
  const seats = ring.map((area, n) => placed(drawSeat((Math.max(view - 1, 0) + n) % count, step, view, round, melds), area));
  const isFaulty = (game.faults[step] ?? []).some(([, severity]) => severity === "error");
  byId("table").className = classes("felt", { crowded: count > 4, faulty: isFaulty, "with-melds": round.meldsEarly });
  refill(byId("table"), placed(html("div", { class: "middle" }, motto, round.hasPlay && drawPiles(step, view, round)), middle), seats);
}
