// Links: `#step=12`, `#round=3` or `#line=40`, each with an optional `&view=Ann`.
// Without it the page is in its own first view, so there an empty `&view=` stands for all the cards.
function addressOf(step, view) {
  const fields = view || game.firstView ? { step, view: game.players[view - 1] ?? "" } : { step };
  return `#${new URLSearchParams(fields)}`;
}

function stepOfLine(line) {
  let step = 0;
  while (step < lastStep && read("line", step, 0) < line) step++;
  return step;
}

function viewOf(name) {
  if (name === null) return undefined;
  const isAlike = (player) => player.localeCompare(name.trim(), undefined, { sensitivity: "base" }) === 0;
  return name === "" ? 0 : game.players.indexOf(name) + 1 || game.players.findIndex(isAlike) + 1 || undefined;
}

/** The step and the view that an address names. Either is undefined where it names none that exists. */
function destination(address) {
  const fields = new URLSearchParams(address.slice(1));
  const number = (name) => (/^\d+$/.test(fields.get(name)) ? Number(fields.get(name)) : undefined);
  const round = game.rounds.find((each) => each.number === number("round"));
  const step = number("step") ?? round?.start ?? (number("line") && stepOfLine(number("line")));
  return { step, view: viewOf(fields.get("view")) };
}

const stepLinks = [...document.querySelectorAll("a[data-step]")];
let pendingAddress;

/** Tries again later, since browsers refuse an address that changes many times a second. */
function remember(step, view) {
  const write = () => {
    try {
      history.replaceState(history.state, "", addressOf(step, view));
      return true;
    } catch {
      return false;
    }
  };
  clearTimeout(pendingAddress);
  if (!write()) pendingAddress = setTimeout(write, 2000);
}

/** Makes Back return to a link that is about to be followed. */
function markTheWayBack(link) {
  try {
    history.replaceState({ link: stepLinks.indexOf(link) }, "");
    history.pushState(null, "");
  } catch {
    // The browser has had too many addresses of late. The link works all the same.
  }
}

async function copyLink(link) {
  const isCopied = await navigator.clipboard?.writeText(link.href).then(() => true, () => false);
  link.textContent = isCopied ? "Copied" : "See URL";
  setTimeout(() => (link.textContent = "Copy link"), 1500);
}
