// Cards and messages. The viewer's own code draws the cards.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Part, PlainFault, ShownCard } from "../calls";
import { drawCard, drawPip, spoken } from "../drawing/cards.js";

function Drawn({ what, draw }: { what: string; draw: () => Node }) {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(draw()), [what]);
  return <span class="drawn" ref={holder} />;
}

export const Card = ({ code, isWild = false }: { code: string; isWild?: boolean }) => (
  <Drawn what={`${code} ${isWild}`} draw={() => drawCard(code, isWild)} />
);

export const codeOf = (card: ShownCard) => (card.stands_for ? `${card.card}=${card.stands_for}` : card.card);

function Pip({ code }: { code: string }) {
  if (code === "?") return <>an unseen card</>;
  return /JK|[shdct]$/.test(code) ? (
    <Drawn what={code} draw={() => drawPip(code)} />
  ) : (
    <b>{code.replace("?", "")}</b>
  );
}

function Piece({ kind, value }: Part) {
  if (kind === "player") return <bdi>{value}</bdi>;
  if (kind === "cost") return <>{`\u00a0(${value})`}</>;
  if (kind !== "card") return <>{value.replaceAll("`", "")}</>;
  const [card = "", meant] = value.split("=");
  return (
    <>
      <Pip code={card} />
      {meant && (
        <>
          {" "}
          as <Pip code={meant} />
        </>
      )}
    </>
  );
}

export const Words = ({ of }: { of: Part[] }) => <>{of.map(Piece)}</>;

/** As it is read out. */
export const plain = (message: Part[]) =>
  message.map(({ kind, value }) => (kind === "card" ? spoken(value, false) : value)).join("");

/** Draws nothing for an empty message. */
export const Sentence = ({ of, kind }: { of: Part[]; kind?: string }) =>
  of.length ? (
    <p class={kind}>
      <Words of={of} />
    </p>
  ) : null;

export const FaultWords = ({ fault }: { fault: PlainFault }) => (
  <>
    <Sentence of={fault.message} kind="strong" />
    <Sentence of={fault.why} />
  </>
);

export const Sentences = ({ of }: { of: Part[][] }) => (
  <ul class="bullets">
    {of.map((message) => (
      <li key={plain(message)}>
        <Words of={message} />
      </li>
    ))}
  </ul>
);
