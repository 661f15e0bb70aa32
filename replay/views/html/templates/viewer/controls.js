// Wiring the keys, buttons and links, and starting up.
const KEYS = {
  arrowleft: "backward", arrowright: "forward", " ": "play", home: "first", end: "last",
  p: "earlier", n: "later", f: "next-fault", a: "next-advice", v: "next-view",
};
const LIST_KEYS = { arrowup: "backward", arrowdown: "forward" };

function onKey(event) {
  const key = event.key.toLowerCase(), target = event.target;
  const action = KEYS[key] ?? (target.closest("#moves") && LIST_KEYS[key]);
  const hasOwnUse = target.closest("select, .scroller") || (key === " " && target.closest("button, summary"));
  const { top, bottom } = byId("stage").getBoundingClientRect(), isInSight = top < innerHeight && bottom > 0;
  if (!action || hasOwnUse || !isInSight || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[action]();
}

function bringIntoSight() {
  const { top, bottom } = byId("stage").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) byId("stage").scrollIntoView();
  follow(now.step, now.view);
}

/** A link within the page keeps the view, which its address cannot know. */
function onClick(event) {
  const link = event.target.closest('a[href^="#step="]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(destination(link.hash).step);
  if (link.id === "link") copyLink(link);
  else if (!link.closest("#moves")) {
    byId("story").focus({ preventScroll: true });
    bringIntoSight();
  }
}

function onAddress() {
  const { step, view } = destination(location.hash);
  if (step !== undefined || view !== undefined) go(step ?? 0, view ?? game.firstView);
}

function fillControls() {
  const options = (labels) => labels.map((label, value) => html("option", { value }, label));
  const tick = (step, kind) => html("i", { class: kind, style: `left: ${(100 * step) / lastStep}%` });
  refill(byId("round"), options(game.rounds.map((round) => round.name)));
  refill(byId("view"), options(["All cards", ...game.players.map((name) => `${name}’s view`)].slice(0, overlays.length)));
  refill(byId("ticks"), roundStarts.slice(1).map((step) => tick(step, "")), Object.entries(game.faults).map(([step, [[, severity]]]) => tick(step, severity)));
  refill(byId("legend"), drawCard("JK", true), "wild", drawCard("JK=8h"), "stands for", drawCard("JK~8h"), "may stand for");
  byId("odds").hidden = ![common, ...overlays].some((layer) => layer.has("odds"));
  byId("moves").style.setProperty("--longest-name", Math.max(...game.players.map((name) => name.length)));
  byId("position").max = lastStep;
  byId("next-fault").hidden = !Object.keys(game.faults).length;
}

fillControls();
for (const card of document.querySelectorAll("[data-pip]")) card.replaceWith(drawPip(card.dataset.pip));
for (const button of document.querySelectorAll(".buttons button")) button.addEventListener("click", actions[button.id]);
byId("round").addEventListener("change", (event) => go(roundStarts[event.target.value]));
byId("view").addEventListener("change", (event) => show(now.step, Number(event.target.value)));
byId("position").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
addEventListener("hashchange", onAddress);

document.body.classList.add("scripted");
byId("still").hidden = true;
byId("stage").hidden = false;
draw(0, game.firstView);
onAddress();
