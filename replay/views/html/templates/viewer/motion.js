// Picking out the cards that a step moved, and letting them travel.
const bare = (code) => code.split(/[=~]/)[0];

/** The cards drawn in a fan that were not in it a step ago. */
function arrivals(fan, before) {
  const earlier = before.map(bare);
  return [...(fan?.children ?? [])].filter((card) => {
    const at = earlier.indexOf(bare(card.dataset.card));
    return at < 0 || !earlier.splice(at, 1);
  });
}

function movedTo(place, actor, step, view) {
  if (place === "pile") return [...byId("pile").querySelectorAll("[data-card]")].slice(-1);
  if (place === "hand") return arrivals(byId(`hand-${actor}`), handAt(actor, step - 1, view));
  const before = meldsAt(step - 1, view);
  return meldsAt(step, view).flatMap(({ index }) => arrivals(byId(`meld-${index}`), before[index]?.cards ?? []));
}

/** Highlights the moved cards, and gives them with the element that they came from. */
function markMove(step, view) {
  const [from, ...places] = read("route", step, view) ?? [], actor = read("actor", step, view);
  const cards = places.flatMap((place) => movedTo(place, actor, step, view));
  for (const card of cards) card.classList.add("moved");
  return { cards, source: byId(from === "hand" ? `seat-${actor}` : from) };
}

function travel({ cards, source }) {
  if (calm.matches || !source) return;
  const start = source.getBoundingClientRect();
  for (const card of cards) {
    const end = card.getBoundingClientRect();
    const x = (start.left + start.right - end.left - end.right) / 2, y = (start.top + start.bottom - end.top - end.bottom) / 2;
    card.animate({ transform: [`translate(${x}px, ${y}px)`, "none"], zIndex: [1, 1] }, { duration: 320, easing: "cubic-bezier(.2, .7, .3, 1)" });
  }
}

/** The part of the window in which the table shows: under any piles that stay at the top, and over the narration. */
function sight() {
  const middle = byId("table").firstChild, dock = document.querySelector(".dock").offsetHeight;
  return { top: getComputedStyle(middle).position === "sticky" ? middle.offsetHeight + 8 : 8, bottom: innerHeight - dock - 8 };
}

/** Where the table is taller than the window, keeps the moved cards in sight, and their player's seat if it can. */
function follow(step, view) {
  const table = byId("table"), middle = table.firstChild, room = sight();
  if (table.getBoundingClientRect().bottom < 0) return;
  const stays = (part) => room.top > 8 && middle.contains(part);
  const seat = byId(`seat-${read("actor", step, view)}`) ?? middle;
  const cards = [...table.querySelectorAll(".moved")].reverse();
  // Each scroll may undo the one before, so the first card comes last.
  for (const part of [seat, ...cards]) {
    const { top, bottom } = part.getBoundingClientRect(), least = stays(part) ? 0 : room.top;
    if (bottom > room.bottom) scrollBy(0, Math.min(bottom - room.bottom, Math.max(top - least, 0)));
    else if (top < least) scrollBy(0, top - least);
  }
}
