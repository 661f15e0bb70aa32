// The table at one step, looked up for `drawFelt`.
const codesOf = (text) => (text ? text.split(" ") : []);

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

function seatAt(index, step, view, round, melds) {
  const [total, score, ...tags] = read(`seat${index}`, step, view);
  const hand = handAt(index, step, view), perhaps = read(`perhaps${index}`, step, view);
  const remarks = [
    !hand.length && read(`hand${index}`, step, view) && ["no cards in hand"],
    perhaps && drawWords(perhaps),
    score && !round.hasCards && [html("b", { class: "tally" }, score), " this round"],
  ];
  return {
    index, total, hand,
    name: game.players[index],
    tags: score && round.hasCards ? [...tags, [`${score} this round`, "loud"]] : tags,
    isActing: read("actor", step, view) === index,
    melds: melds.filter((meld) => meld.owner === index),
    remarks: remarks.filter(Boolean),
  };
}

function drawTable(step, view) {
  const round = game.rounds[roundAt(step)], melds = meldsAt(step, view), count = game.players.length;
  const [cards, caption, isDead] = read("pile", step, view);
  drawFelt(byId("table"), {
    ...round,
    piles: round.hasPlay && { stock: read("stock", step, view), discards: codesOf(cards), caption, isDead },
    seats: game.players.map((_, n) => seatAt((Math.max(view - 1, 0) + n) % count, step, view, round, melds)),
    isFaulty: (game.faults[step] ?? []).some(([, severity]) => severity === "error"),
  });
}
