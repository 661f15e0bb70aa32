import { addToBook } from "../book/backup";
import type { CheckedGame, PlacedFault } from "../calls";
import { call } from "../engine/client";
import { warn } from "../notices";
import { Button } from "../parts/controls";
import { Allowance } from "../parts/house";
import { Fold } from "../parts/page";
import { JudgedSheet } from "../parts/sheet";
import { FaultWords, Sentence, Sentences, Words } from "../parts/words";
import { go } from "../route";

interface Props {
  game: CheckedGame;
  number: number;
  onMend: (fault: PlacedFault) => void;
  onAllow: (rule: [string, string]) => void;
}

const STAMPS = { legal: "No fault", consistent: "No fault", illegal: "Faults found", unreadable: "Not read" };

function Fault({ placed, onMend, onAllow }: Omit<Props, "game" | "number"> & { placed: PlacedFault }) {
  const { fault, quote, place, repair } = placed;
  return (
    <li class={fault.is_error ? "callout error" : "callout warning"}>
      <FaultWords fault={fault} />
      <p class="quote">
        <span class="soft">{place}</span>{" "}
        {quote && (
          <code>
            {quote[0]}
            <mark>{quote[1]}</mark>
            {quote[2]}
          </code>
        )}
      </p>
      <Sentence of={repair} />
      <div class="buttons">{quote && <Button onClick={() => onMend(placed)}>Mend it</Button>}</div>
      <Allowance fault={fault} onAllow={onAllow} />
    </li>
  );
}

export function Verdict({ game, number, ...acts }: Props) {
  const { report, log, faults, sheet } = game;
  const isFaulty = (round: number, player: string) =>
    faults.some(
      (each) => each.fault.is_error && each.round === round && each.player === player && each.is_of_a_score,
    );
  const replay = (log: string) =>
    call("share", { log }).then(({ fragment }) => go("link", fragment, "start"), warn);
  return (
    <article class={`verdict stack ${report.verdict}`}>
      <div class="banner" hidden={game.wants_answers}>
        <div>
          <p>
            <span class="stamp">{STAMPS[report.verdict]}</span> {game.title}
          </p>
          <h2>
            <Words of={game.result} />
          </h2>
          <Sentence of={game.verdict} />
        </div>
      </div>
      <Sentence of={game.stood} kind="callout warning" />
      {faults.length > 0 && (
        <ol class="stack tight">
          {faults.map((placed, at) => (
            <Fault key={at} placed={placed} {...acts} />
          ))}
        </ol>
      )}
      {(sheet || game.assumed.length > 0) && (
        <section class="stack tight">
          <h3>What was understood</h3>
          {sheet && <JudgedSheet sheet={sheet} label={`Score sheet of game ${number}`} isFaulty={isFaulty} />}
          <Sentences of={[...game.assumed, ...game.house_rules]} />
        </section>
      )}
      {game.unchecked.length > 0 && (
        <Fold title="What could not be checked">
          <Sentences of={game.unchecked} />
        </Fold>
      )}
      {log && (
        <div class="buttons even">
          <Button onClick={() => replay(log)}>Replay it</Button>
          <Button onClick={() => addToBook({ name: "game.rummy", text: log })}>Add to the book</Button>
        </div>
      )}
    </article>
  );
}
