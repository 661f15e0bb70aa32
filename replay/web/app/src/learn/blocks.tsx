// What a session says.
import type { ComponentChild } from "preact";
import type { CardRow, Narration, Paragraph, Screen, ShownFault } from "../calls";
import { spoken } from "../drawing/cards.js";
import { JudgedSheet } from "../parts/sheet";
import { Card, codeOf, plain, Sentence, Words } from "../parts/words";

export type Block = Screen["messages"][number];

const TONES: Partial<Record<Paragraph["tone"], string>> = {
  heading: "strong",
  question: "question",
  success: "callout good strong",
  right: "callout good",
  wrong: "callout warning",
  caution: "callout warning",
  refusal: "callout error",
  hint: "callout advice",
  rule: "rule",
  fact: "rule",
  echo: "soft",
  notice: "soft",
};

const Labelled = ({ label, text, tone }: Pick<Paragraph, "label" | "text" | "tone">) => (
  <p class={TONES[tone]}>
    {label && <b>{/[.!]$/.test(label) || TONES[tone] === "rule" ? label : `${label}:`} </b>}
    <Words of={text} />
  </p>
);

const Fault = ({ fault: { parts, severity } }: { fault: ShownFault }) => (
  <div class={`callout ${severity}`}>
    <Sentence of={parts.message} kind="strong capital" />
    <Sentence of={parts.label} kind="capital" />
    <Sentence of={parts.reason} kind="capital" />
  </div>
);

const Told = ({ sentence, faults, details, comments, rules }: Narration) => (
  <div class="stack tight">
    <Sentence of={sentence} kind="told" />
    {faults.map((fault, at) => (
      <Fault key={at} fault={fault} />
    ))}
    {details.map((detail) => (
      <Sentence key={plain(detail)} of={detail} />
    ))}
    {comments.length > 0 && <q>{comments.join(" ")}</q>}
    {rules.map(({ is_house, text }) => (
      <Labelled key={plain(text)} label={is_house ? "House rule" : "Rule"} text={text} tone="rule" />
    ))}
  </div>
);

const Cards = ({ label, groups, are_melds }: CardRow) => (
  <div class={are_melds ? "card-row small" : "card-row"}>
    <p class="soft">{label}</p>
    {groups.map((group, at) => (
      <div
        key={at}
        role="img"
        aria-label={group.map((card) => spoken(codeOf(card), card.is_wild)).join(", ")}
      >
        {group.map((card, place) => (
          <Card key={place} code={codeOf(card)} isWild={card.is_wild} />
        ))}
      </div>
    ))}
  </div>
);

function drawn(block: Block, table: ComponentChild): ComponentChild {
  switch (block.kind) {
    case "paragraph":
      return <Labelled {...block} />;
    case "narration":
      return <Told {...block} />;
    case "fault":
      return <Fault fault={block.fault} />;
    case "cards":
      return <Cards {...block} />;
    case "sheet":
      return <JudgedSheet sheet={block.sheet} />;
    case "cue":
      return block.what === "table" ? table : null;
    default:
      return null;
  }
}

/** `table` stands where the session puts it. A screen that always shows the table gives none. */
export const Blocks = ({ of, table }: { of: Block[]; table?: ComponentChild }) => (
  <>{of.map((block) => drawn(block, table))}</>
);
