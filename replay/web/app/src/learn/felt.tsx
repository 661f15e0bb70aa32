// A session's table, drawn by the viewer's own code.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ShownCard, ShownSeat, ShownTable } from "../calls";
import { counted } from "../drawing/elements.js";
import { type DrawnSeat, drawFelt, type Tap } from "../drawing/table.js";
import { codeOf, plain } from "../parts/words";

interface Props {
  table: ShownTable;
  /** Whose hand the screen draws for itself. */
  holder?: string;
  draw?: Tap;
  take?: Tap;
  onMeld?: (owner: string, number: number) => void;
  /** Whether to scroll to the cards that have just moved. */
  follows?: boolean;
}

const TAGS: Record<string, string> = {
  dealer: "dealer",
  out: "loud",
  "asks to buy": "loud",
  "hand in doubt": "doubt",
};
const MELDS_A_SEAT = 1000;

function seatOf(seat: ShownSeat, index: number, { table, holder, onMeld }: Props): DrawnSeat {
  return {
    index,
    name: seat.name,
    total: table.has_totals && seat.total !== null ? counted(seat.total, "point") : null,
    tags: seat.remarks.map((words) => [words, TAGS[words] ?? ""]),
    isActing: seat.is_in_turn,
    hand: seat.name === holder || !table.has_cards ? [] : seat.hand.map(codeOf),
    remarks: [],
    melds: seat.melds.map(({ number, cards }, at) => ({
      index: index * MELDS_A_SEAT + at,
      label: `Meld ${at + 1}`,
      cards: cards.map(codeOf),
      tap:
        onMeld && number
          ? {
              label: `Lay off on ${seat.name === holder ? "your" : `${seat.name}'s`} meld ${number}`,
              act: () => onMeld(seat.name, number),
            }
          : undefined,
    })),
  };
}

function markMoved(felt: HTMLElement, table: ShownTable): void {
  const mark = (fan: string, cards: (ShownCard | null)[]) => {
    const drawn = felt.querySelectorAll(`${fan} .card`);
    for (const [at, card] of cards.entries()) if (card?.has_moved) drawn[at]?.classList.add("moved");
  };
  mark("#pile", [table.top]);
  for (const [index, seat] of table.seats.entries()) {
    mark(`#hand-${index}`, seat.hand);
    for (const [at, meld] of seat.melds.entries()) mark(`#meld-${index * MELDS_A_SEAT + at}`, meld.cards);
  }
}

export function Felt(props: Props) {
  const { table, draw, take, follows, onMeld } = props;
  const felt = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!felt.current) return;
    const { round, top, stock, top_is_dead: isDead } = table;
    const wilds = plain(round.wilds);
    drawFelt(felt.current, {
      name: round.title,
      about: [round.contract ?? round.deal, wilds ? `${wilds} are wild` : ""],
      wilds: round.wild_cards,
      piles:
        table.has_cards && (top || stock !== null)
          ? {
              stock,
              discards: top ? [top.card] : [],
              caption: isDead && top ? "Dead discard" : "Discard",
              isDead,
              draw,
              take,
            }
          : null,
      seats: table.seats.map((seat, index) => seatOf(seat, index, props)),
      meldsEarly: round.contract !== null,
    });
    markMoved(felt.current, table);
  }, [table, draw?.label, take?.label, onMeld]);
  useLayoutEffect(() => {
    const shown = felt.current?.querySelector(".seat .moved") ?? felt.current?.querySelector(".acting");
    if (follows) shown?.scrollIntoView({ block: "nearest" });
  }, [table]);
  return <section ref={felt} aria-label="The table" />;
}
