// The game, as viewer_tracks.py packs it. Nothing in these scripts knows a rule: they look up, and draw.
function inflated(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

const embedded = JSON.parse(document.getElementById("game").textContent);
const game = typeof embedded === "string" ? await inflated(embedded) : embedded;
const lastStep = game.steps - 1;

function unpacked(layer) {
  return new Map(Object.entries(layer).map(([slot, pairs]) => {
    const steps = [], values = [];
    for (let at = 0, step = 0; at < pairs.length; at += 2) {
      steps.push(step += pairs[at]);
      values.push(pairs[at + 1]);
    }
    return [slot, { steps, values }];
  }));
}

const common = unpacked(game.common);
const overlays = game.overlays.map(unpacked);

/** The index of the last of these rising numbers that is no more than the limit, or -1. */
function lastUpTo(numbers, limit) {
  let low = 0, high = numbers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function lookUp(layer, slot, step) {
  const track = layer.get(slot);
  return track?.values[lastUpTo(track.steps, step)] ?? 0;
}

/** What a slot holds at a step, or null. View 0 has every card; view N is that of the Nth player. */
function read(slot, step, view) {
  return game.values[(lookUp(overlays[view], slot, step) || lookUp(common, slot, step) || 1) - 1];
}

const roundStarts = game.rounds.map((round) => round.start);
const roundAt = (step) => lastUpTo(roundStarts, step);
const roundEnd = (index) => (roundStarts[index + 1] ?? game.steps) - 1;
