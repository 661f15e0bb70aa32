// Finding and refilling the page's own parts.
const byId = (id) => document.getElementById(id);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function refill(node, ...children) {
  node.replaceChildren();
  filled(node, {}, children);
}

/** Words with cards in them. A card stands between line breaks, which no other text holds. */
function drawWords(text) {
  const pips = (words) => words.split("\n").map((part, index) => (index % 2 ? drawPip(part) : part));
  const keptTogether = /(\[\n[^\]]*\]|\n\w+\n\u00a0\(\d+\)[,.]?)/; // a meld, or a card and its count
  return text.split(keptTogether).flatMap((part, index) => (index % 2 ? html("span", { class: "group" }, pips(part)) : pips(part)));
}
