// The words beside the table: narration, faults, advice and odds, as far as a view may know them.
const FLAGS = { error: "Error", warning: "Warning", advice: "Advice" };

const isHidden = (fault, view) => fault.dataset.hiddenFrom.split(" ").includes(String(view));
const tipsAt = (step, view) => (game.tips[step] ?? []).filter(([, seat]) => !view || seat === view - 1);

/** Hides, in the parts of the page that are always there, what this view must not show. */
function veil(view) {
  for (const fault of document.querySelectorAll(".fault")) {
    for (const part of fault.querySelectorAll(".told")) part.hidden = isHidden(fault, view);
    for (const part of fault.querySelectorAll(".veiled")) part.hidden = !isHidden(fault, view);
    for (const part of fault.querySelectorAll(".quote")) part.hidden = view > 0;
  }
  for (const tips of document.querySelectorAll("#advice details")) tips.hidden = view > 0 && Number(tips.dataset.seat) !== view - 1;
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
    (game.faults[step] ?? []).map(([number, severity]) => callout(severity, byId(`fault-${number}`), ":is(.message, .cause):not([hidden])")),
    (read("details", step, view) ?? []).map((words) => paragraph("detail", words)),
    comment && html("p", { class: "comment" }, html("q", {}, comment)),
    tipsAt(step, view).map(([number]) => callout("advice", byId(`tip-${number}`), "span")),
    (read("rules", step, view) ?? []).map(([label, words]) => html("p", { class: "rule" }, html("b", {}, `${label} `), drawWords(words))),
  );
  byId("story").scrollTop = 0;
}

function drawOdds(step, view) {
  const odds = read("odds", step, view), panel = byId("odds");
  panel.hidden = !odds;
  if (!odds) return;
  const [heading, percent, ...lines] = odds.map((index) => game.values[index]);
  panel.style.setProperty("--chance", percent);
  refill(
    panel,
    html("h2", {}, heading, html("b", {}, percent)),
    html("div", { class: "meter" }),
    lines.map((words) => html("p", {}, drawWords(words))),
  );
}
