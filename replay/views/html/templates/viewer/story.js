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
    (read("details", step, view) ?? []).map((words) => paragraph("detail", words)),
    comment && html("p", { class: "comment" }, html("q", {}, comment)),
    tipsAt(step, view).map(([number]) => callout("advice", byId(`tip-${number}`), ":scope > span")),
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
