import { useEffect, useRef, useState } from "preact/hooks";
import type { PlacedFault, SomeRecord } from "../calls";
import { Cell, useCell } from "../cell";
import { recordOf } from "../device";
import { call } from "../engine/client";
import { useCall } from "../engine/use-call";
import { warn } from "../notices";
import { Button, FileButton, GameChoice, OneOf, useGames } from "../parts/controls";
import { Awaited, Fold, Page } from "../parts/page";
import { memory, remember } from "../store/memory";
import { Grid } from "./grid";
import { Verdict } from "./verdict";

const PASTED = "pasted";
/** A text that starts as the last one did keeps its name, and the answers about it. */
const OPENING = 8;
const LONGEST_KEPT = 200_000;
const EXAMPLE =
  "Five Crowns\n3s: Ann 0, Ben 12, Cat 20\n4s: Ann 15, Ben 0, Cat 8\nTotal: Ann 15, Ben 12, Cat 38";

/** They outlive the screen, so that a replay can come back to its verdict. */
const checked = new Cell<SomeRecord | null>(null);
const way = new Cell<"text" | "grid">("text");

/** Where a fault stands in a text: its columns, or its cell. */
function spanOf(text: string, { line, columns: [start, end], is_in_a_cell }: PlacedFault): [number, number] {
  const lines = text.split("\n");
  const [above, own] = [
    lines.slice(0, line - 1).join("\n").length + Number(line > 1),
    [...(lines[line - 1] ?? "")],
  ];
  const at = (column: number) => above + own.slice(0, column - 1).join("").length;
  if (!is_in_a_cell) return [at(start), at(Math.max(start, end))];
  const cell = new RegExp(`^(?:[^,;\\t]*[,;\\t]){${start - 1}}([^,;\\t]*)`).exec(own.join(""));
  const stop = above + (cell?.[0].length ?? 0);
  return [stop - (cell?.[1]?.length ?? 0), stop];
}

/** A browser does not scroll to a selection, so the text before it is measured. */
function select(field: HTMLTextAreaElement, start: number, end: number): void {
  const whole = field.value;
  field.value = whole.slice(0, start);
  const below = field.scrollHeight - field.clientHeight;
  field.value = whole;
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, end);
  field.scrollTop = below && below + field.clientHeight / 2;
  field.scrollIntoView({ block: "center" });
}

function Questions({ record }: { record: SomeRecord }) {
  const [games] = useGames(null);
  const answer = (given: Partial<SomeRecord>) => checked.set({ ...record, ...given });
  return (
    <>
      {!record.rows && (
        <GameChoice
          label="Which game is it?"
          games={games}
          chosen={record.game}
          onChoose={(game) => answer({ game })}
        />
      )}
      <OneOf
        label="What are its numbers?"
        options={[
          ["scores", "Each round's score"],
          ["totals", "Running totals"],
        ]}
        chosen={record.sheet}
        onChoose={(sheet) => answer({ sheet })}
      />
    </>
  );
}

export function Check() {
  const [record, shown] = [useCell(checked), useCell(way)];
  const [text, setText] = useState(record?.text ?? memory().pasted);
  const [marked, setMarked] = useState<PlacedFault | null>(null);
  const [field, results] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLDivElement>(null)];
  const source = useRef(record);
  const asked = useCall("check", record && { record });
  const found = asked.isWaiting ? undefined : asked.result;
  useEffect(() => results.current?.scrollIntoView({ block: "start" }), [found]);
  useEffect(() => {
    if (marked && field.current) select(field.current, ...spanOf(text, marked));
  }, [marked]);

  const write = (typed: string) => {
    setText(typed);
    if (typed.length <= LONGEST_KEPT) remember({ pasted: typed });
  };
  const checkText = () => {
    const isAMendedCopy = source.current?.text?.slice(0, OPENING) === text.slice(0, OPENING);
    const { name = PASTED } = (isAMendedCopy && source.current) || {};
    const { game, sheet, house } = (isAMendedCopy && record) || {};
    source.current = { name, text };
    checked.set({ name, text, game, sheet, house });
  };
  const mend = async (fault: PlacedFault) => {
    if (record?.data) {
      source.current = await call("text_of", { record });
      write(source.current.text ?? "");
    }
    const isAWorkbook = record?.data && source.current?.name !== record.name; // its copy has other lines
    setMarked(isAWorkbook ? { ...fault, line: 1, columns: [1, 1], is_in_a_cell: false } : { ...fault });
  };
  const allow = (rule: [string, string]) =>
    record && checked.set({ ...record, house: [...(record.house ?? []), rule] });

  return (
    <Page title="Check a score">
      <OneOf
        label="What have you got?"
        look="tabs"
        options={[
          ["text", "Note or file"],
          ["grid", "Paper sheet"],
        ]}
        chosen={shown}
        onChoose={(chosen) => {
          way.set(chosen);
          checked.set(null);
        }}
      />
      {shown === "grid" ? (
        <Grid faults={found?.games[0]?.faults ?? []} marked={marked} onCheck={(made) => checked.set(made)} />
      ) : (
        <>
          <label class="field">
            Paste a score note, a chat or a log
            <textarea
              ref={field}
              rows={8}
              spellcheck={false}
              placeholder={EXAMPLE}
              value={text}
              onInput={(event) => write(event.currentTarget.value)}
            />
          </label>
          <div class="buttons even">
            <Button kind="main" disabled={!text.trim()} onClick={checkText}>
              Check it
            </Button>
            <FileButton onFile={(file) => recordOf(file).then((read) => checked.set(read), warn)}>
              Choose a file
            </FileButton>
          </div>
        </>
      )}
      {record && (
        <div class="stack" ref={results}>
          {record.data && <p class="soft">From {record.name}</p>}
          <Awaited asked={{ ...asked, result: found }} doing="Checking…" />
          {found?.games.some((game) => game.wants_answers) && (
            <section class="panel stack">
              <h2>First, please say</h2>
              <Questions record={record} />
            </section>
          )}
          {found?.games.map((game, at) => (
            <Verdict
              key={at}
              game={game}
              number={at + 1}
              onMend={(fault) => mend(fault).catch(warn)}
              onAllow={allow}
            />
          ))}
          {found?.has_more && (
            <p class="soft">It has more games. Only the first {found.games.length} are shown.</p>
          )}
          {found?.takes_answers && !found.games.some((game) => game.wants_answers) && (
            <Fold title="Was it misunderstood?">
              <Questions record={record} />
            </Fold>
          )}
          {Boolean(record.house?.length) && (
            <Button onClick={() => checked.set({ ...record, house: [] })}>
              Check it without those house rules
            </Button>
          )}
        </div>
      )}
    </Page>
  );
}
