import type { ComponentChildren } from "preact";
import type { ScoreSheet, SheetScore } from "../calls";

interface Props {
  label: string;
  players: string[];
  children: ComponentChildren;
}

const MOST_LETTERS_ACROSS = 22;

/** A table with a column for each player. Many or long names stand upright, so that eight fit a phone. */
export function PlayersTable({ label, players, children }: Props) {
  const isCrowded = players.length > 4 || players.join("").length > MOST_LETTERS_ACROSS;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard
    <section class="scroller" aria-label={label} tabIndex={0}>
      <table class={isCrowded ? "sheet crowded" : "sheet"}>
        <thead>
          <tr>
            <th scope="col">Round</th>
            {players.map((name) => (
              <th scope="col" key={name}>
                <bdi>{name}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        {children}
      </table>
    </section>
  );
}

export const RoundHead = ({ number, label }: { number: number; label: string }) => (
  <th scope="row">
    {number} <small>{label}</small>
  </th>
);

function ScoreCell({ score, isFaulty }: { score: SheetScore | null; isFaulty: boolean }) {
  const written = score?.written ?? null;
  return (
    <td class={isFaulty || written !== null ? "wrong" : undefined}>
      {written !== null && (
        <s>
          <span class="unseen">written as </span>
          {written}
        </s>
      )}{" "}
      {score ? (score.points ?? "?") : "–"}
    </td>
  );
}

interface SheetProps {
  sheet: ScoreSheet;
  label?: string;
  isFaulty?: (round: number, player: string) => boolean;
}

/** The right scores, with what the scorekeeper wrote struck out where it differs. */
export const JudgedSheet = ({ sheet, label = "Score sheet", isFaulty }: SheetProps) => (
  <PlayersTable label={label} players={sheet.players}>
    <tbody>
      {sheet.rounds.map(({ round, plain_label, scores }, row) => (
        <tr key={row}>
          <RoundHead number={round} label={plain_label} />
          {sheet.players.map((name, seat) => (
            <ScoreCell key={name} score={scores[seat] ?? null} isFaulty={isFaulty?.(round, name) ?? false} />
          ))}
        </tr>
      ))}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row">Total</th>
        {sheet.players.map((name, seat) => (
          <ScoreCell key={name} score={sheet.totals[seat] ?? null} isFaulty={false} />
        ))}
      </tr>
    </tfoot>
  </PlayersTable>
);
