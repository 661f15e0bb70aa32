// Where the replay stands, and the ways to move it.
const now = { step: 0, view: 0, timer: null };

function drawControls({ step, view }) {
  const index = roundAt(step);
  byId("round").value = index;
  byId("view").value = view;
  byId("link").href = addressOf(step, view);
  byId("position").value = step;
  byId("position").setAttribute("aria-valuetext", `${game.rounds[index].name}, step ${step} of ${lastStep}`);
  byId("ticks").style.setProperty("--done", `${(100 * step) / lastStep}%`);
  for (const id of ["earlier", "backward"]) byId(id).setAttribute("aria-disabled", step === 0);
  for (const id of ["later", "forward"]) byId(id).setAttribute("aria-disabled", step === lastStep);
  document.querySelector("#sheet .now")?.classList.remove("now");
  byId(`row-${index}`)?.classList.add("now");
}

function draw(step, view) {
  if (view !== now.view) veil(view);
  Object.assign(now, { step: Math.max(0, Math.min(step, lastStep)), view });
  for (const part of [drawTable, drawStory, drawOdds, drawMoves]) part(now.step, view);
  drawControls(now);
  drawMore();
  return markMove(now.step, view);
}

function show(step, view = now.view) {
  const before = now.step, move = draw(step, view);
  if (now.step !== before) follow(now.step, view);
  if (now.step === before + 1) travel(move);
  remember(now.step, view);
}

function setTimer(timer) {
  clearTimeout(now.timer);
  now.timer = timer;
  filled(byId("play"), { "aria-label": timer ? "Pause" : "Play", title: `${timer ? "Pause" : "Play"} (space)` }, []);
  byId("play").querySelector("use").setAttribute("href", timer ? "#icon-pause" : "#icon-play");
}

/** Stops at a fault, and waits longer where there is more to read. */
function playOn() {
  show(now.step === lastStep ? 0 : now.step + 1);
  const reading = Math.min(Math.max(byId("story").textContent.length / 110, 1), 3);
  const goesOn = now.step < lastStep && !game.faults[now.step];
  setTimer(goesOn ? setTimeout(playOn, byId("speed").value * reading) : null);
}

function go(step, view = now.view) {
  setTimer(null);
  show(step, view);
}

/** The next of some steps, starting again after the last. */
function goToNext(steps) {
  if (steps.length) go(steps.find((step) => step > now.step) ?? steps[0]);
}

const actions = {
  backward: () => go(now.step - 1),
  forward: () => go(now.step + 1),
  earlier: () => go(roundStarts[roundAt(now.step - 1)] ?? 0),
  later: () => go(roundStarts[roundAt(now.step) + 1] ?? lastStep),
  first: () => go(0),
  last: () => go(lastStep),
  play: () => (now.timer ? setTimer(null) : playOn()),
  "next-fault": () => goToNext(Object.keys(game.faults).map(Number)),
  "next-advice": () => goToNext(Object.keys(game.tips).map(Number).filter((step) => tipsAt(step, now.view).length)),
  "next-view": () => show(now.step, (now.view + 1) % overlays.length),
};
