// The words beside the table: narration, faults, advice and odds, as far as a view may know them.
const FLAGS = { error: "Error", warning: "Warning", advice: "Advice" };

const tipsAt = (step, view) => (game.tips[step] ?? []).filter(([, seat]) => !view || seat === view - 1);

/** Hides, in the parts of the page that are always there, what this view must not show. */
function veil(view) {
  for (const part of document.querySelectorAll("[data-views]")) part.hidden = !part.dataset.views.split(" ").includes(String(view));
}

function callout(severity, source, selector) {
  const [first, ...rest] = [...(source?.querySelectorAll(selector) ?? [])].map((part) => part.cloneNode(true));
  return html("div", { class: `callout ${severity}` }, html("p", {}, html("b", { class: "where" }, `${FLAGS[severity]}: `), first ?? "see upcard check."), rest);
}

function drawStory(step, view) {
  const paragraph = (kind, words) => words && html("p", { class: kind }, drawWords(words));
  const comment = read("comment", step, view);
  refill(
    byId("story"),
    paragraph("sentence", read("sentence", step, view)),
    (game.faults[step] ?? []).map(([number, severity]) => callout(severity, byId(`fault-${number}`), ":is(.message, .cause p):not([hidden])")),
    tipsAt(step, view).map(([number]) => callout("advice", byId(`tip-${number}`), ":scope > span")),
    (read("details", step, view) ?? []).map((words) => paragraph("detail", words)),
    comment && html("p", { class: "comment" }, html("q", {}, comment)),
    (read("rules", step, view) ?? []).map(([label, words]) => html("p", { class: "rule" }, html("b", {}, `${label} `), drawWords(words))),
  );
  byId("story").scrollTop = 0;
}

function drawOdds(step, view) {
  const [heading, percent, ...lines] = (read("odds", step, view) ?? []).map((index) => game.values[index]);
  if (!heading) return refill(byId("odds"), html("p", { class: "note" }, "The odds of a draw appear here, for a player whose hand is known."));
  refill(
    byId("odds"),
    html("b", { class: "dial", style: `--chance: ${percent}` }, percent),
    html("div", {}, html("h2", {}, heading), lines.map((words) => html("p", {}, drawWords(words)))),
  );
}

/** Names what the narration has no room for: the rest of its words, and on a small screen the odds. */
function drawMore() {
  const story = byId("story"), more = byId("more"), isOpen = more.getAttribute("aria-expanded") === "true";
  const edge = story.getBoundingClientRect().bottom + 1;
  const cut = [...story.children].filter((part) => part.getBoundingClientRect().bottom > edge);
  const kinds = { error: "the error", warning: "the warning", advice: "advice", rule: "the rule" };
  const named = Object.keys(kinds).filter((kind) => cut.some((part) => part.classList.contains(kind))).map((kind) => kinds[kind]);
  const dial = byId("odds").querySelector(".dial");
  if (dial && !dial.offsetParent) named.push(`odds ${dial.textContent}`);
  more.hidden = !isOpen && !cut.length && !named.length;
  more.textContent = isOpen ? "Less" : ["More", named.join(", ")].filter(Boolean).join(": ");
}

function toggleMore() {
  byId("more").setAttribute("aria-expanded", document.querySelector(".dock").classList.toggle("open"));
  drawMore();
  follow(now.step, now.view);
}
