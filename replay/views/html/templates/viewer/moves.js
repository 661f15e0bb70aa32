// The move list: the steps of one round, in step with the table.
let listed = "";

function drawMove(step, view, isFirst) {
  const actor = read("actor", step, view);
  const severity = game.faults[step]?.[0][1] ?? (tipsAt(step, view).length ? "advice" : "");
  return html(
    "li",
    { class: classes(severity, { turn: isFirst || actor !== read("actor", step - 1, view) }) },
    html(
      "a",
      { href: addressOf(step, view), id: `move-${step}`, tabindex: -1 },
      html("span", { class: "who" }, game.players[actor] ?? "", " "),
      html("span", {}, drawWords(read("move", step, view))),
      severity && html("span", { class: "flag" }, FLAGS[severity]),
    ),
  );
}

function drawMoves(step, view) {
  const list = byId("moves"), index = roundAt(step), { start, name } = game.rounds[index];
  const hadFocus = list.contains(document.activeElement);
  if (listed !== `${index} ${view}`) {
    listed = `${index} ${view}`;
    list.replaceChildren();
    for (let each = start; each <= roundEnd(index); each++) list.append(drawMove(each, view, each === start));
    refill(byId("moves-title"), "Moves", html("span", {}, name));
  }
  // Only the current move is a tab stop; the arrow keys reach the others.
  const previous = list.querySelector("[aria-current]"), current = byId(`move-${step}`);
  previous?.removeAttribute("aria-current");
  previous?.setAttribute("tabindex", -1);
  filled(current, { "aria-current": "step", tabindex: 0 }, []);
  if (hadFocus) current.focus({ preventScroll: true });
  const top = current.offsetTop - list.scrollTop;
  if (top < 0 || top + current.offsetHeight * 2 > list.clientHeight) list.scrollTop = current.offsetTop - list.clientHeight / 3;
}
