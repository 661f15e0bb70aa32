// Wiring the keys, buttons and links, and starting up.
const KEYS = {
  arrowleft: "backward", arrowright: "forward", " ": "play", home: "first", end: "last",
  p: "earlier", n: "later", f: "next-fault", a: "next-advice", v: "next-view",
};
const LIST_KEYS = { arrowup: "backward", arrowdown: "forward" };

function onKey(event) {
  const key = event.key.toLowerCase(), target = event.target;
  const action = KEYS[key] ?? (target.closest("#moves") && LIST_KEYS[key]);
  const hasOwnUse = target.closest(".scroller") || (key === " " && target.closest("button, summary, select"));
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
  const isFromAfar = stepLinks.includes(link);
  if (isFromAfar) markTheWayBack(link);
  go(destination(link.hash).step);
  if (link.id === "link") copyLink(link);
  if (isFromAfar) {
    byId("story").focus({ preventScroll: true });
    bringIntoSight();
  }
}

/** What an address leaves out stays as it is. */
function onAddress() {
  const { step, view } = destination(location.hash);
  if (step !== undefined || view !== undefined) go(step ?? now.step, view ?? now.view);
}

function onHistory() {
  const link = stepLinks[history.state?.link];
  if (!link) return onAddress();
  setTimer(null);
  link.focus({ preventScroll: true });
  link.scrollIntoView({ block: "center" });
  remember(now.step, now.view);
}

/** After a choice by mouse or touch, no key changes it again. At the keyboard, ↑ and ↓ still do. */
function offer(list, choose) {
  let isPointedAt = false;
  list.addEventListener("pointerdown", () => (isPointedAt = true));
  list.addEventListener("keydown", () => (isPointedAt = false));
  list.addEventListener("change", () => {
    choose(Number(list.value));
    if (isPointedAt) list.blur();
  });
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
for (const link of stepLinks) link.href = `#step=${link.dataset.step}`;
offer(byId("round"), (index) => go(roundStarts[index]));
offer(byId("view"), (view) => show(now.step, view));
offer(byId("speed"), () => {});
byId("more").addEventListener("click", toggleMore);
byId("position").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
addEventListener("popstate", onHistory);
addEventListener("resize", drawMore);

document.body.classList.add("scripted");
byId("still").hidden = true;
byId("stage").hidden = false;
draw(0, game.firstView);
onAddress();
