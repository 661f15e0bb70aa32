import { useEffect, useState } from "preact/hooks";
import type { PlacedFault, SomeRecord } from "../calls";
import { useCall } from "../engine/use-call";
import { tell } from "../notices";
import { Button, GameChoice, useGames } from "../parts/controls";
import { HouseButton } from "../parts/house";
import { Names } from "../parts/names";
import { PlayersTable, RoundHead } from "../parts/sheet";
import { useKnownPlayers } from "../score/new-game";
import { remember, rememberHouse, useMemory } from "../store/memory";

interface Props {
  faults: PlacedFault[];
  marked: PlacedFault | null;
  onCheck: (record: SomeRecord) => void;
}

/** A paper sheet, copied cell by cell. Its first row is the names, and its second the totals. */
export function Grid({ faults, marked, onCheck }: Props) {
  const memory = useMemory();
  const [all, game] = useGames(memory.game);
  const house = memory.houses[game?.name ?? ""] ?? [];
  const rounds = useCall("about", game ? { table: { game: game.name, house } } : null).result?.rounds ?? [];
  const [grid, setGrid] = useState(memory.grid);
  const [names = [], totals = [], ...scores] = grid;
  const write = (changed: string[][]) => {
    setGrid(changed);
    remember({ grid: changed });
  };
  const reseat = (now: string[]) =>
    write([now, ...grid.slice(1).map((row) => now.map((name) => row[names.indexOf(name)] ?? ""))]);
  const type = (row: number, seat: number, text: string) => {
    const whole = Array.from({ length: Math.max(grid.length, row + 1) }, (_, n) =>
      names.map((_, at) => grid[n]?.[at] ?? ""),
    );
    write(whole.with(row, whole[row]?.with(seat, text) ?? []));
  };
  const rows = [
    ["Round", ...names],
    ...rounds.map(({ number }, at) => [String(number), ...(scores[at] ?? [])]),
    ["Total", ...totals],
  ];
  const idOf = (line: number, column: number) => `cell-${line}-${column}`;
  useEffect(
    () => document.getElementById(idOf(marked?.line ?? 0, marked?.columns[0] ?? 0))?.focus(),
    [marked],
  );
  const cells = (row: number, line: number, what: string) =>
    names.map((name, seat) => {
      const isFaulty = faults.some((fault) => fault.line === line && fault.columns[0] === seat + 2);
      return (
        <td key={name} class={isFaulty ? "wrong" : undefined}>
          <input
            id={idOf(line, seat + 2)}
            inputMode="numeric"
            maxLength={8}
            aria-label={`${name}, ${what}`}
            aria-invalid={isFaulty}
            value={grid[row]?.[seat] ?? ""}
            onInput={(event) => type(row, seat, event.currentTarget.value)}
          />
        </td>
      );
    });
  const clear = () => {
    write([]);
    tell("The sheet is cleared.", { label: "Undo", act: () => write(grid) });
  };
  return (
    <>
      <GameChoice games={all} chosen={game?.name} onChoose={(name) => remember({ game: name })} />
      <Names names={names} known={useKnownPlayers()} onChange={reseat} />
      {game && (
        <HouseButton
          game={game.name}
          players={null}
          house={house}
          onDone={(own) => rememberHouse(game.name, own)}
        />
      )}
      {names.length > 1 && (
        <>
          <p class="soft">
            Copy the numbers as they stand on the paper, mistakes and all: at least one round.
          </p>
          <PlayersTable label="The paper sheet" players={names}>
            <tbody>
              {rounds.map(({ number, short_label }, at) => (
                <tr key={number}>
                  <RoundHead number={number} label={short_label} />
                  {cells(at + 2, at + 2, `round ${number}`)}
                </tr>
              ))}
            </tbody>
            <tfoot>
              <tr>
                <th scope="row">Total</th>
                {cells(1, rows.length, "total")}
              </tr>
            </tfoot>
          </PlayersTable>
          <div class="buttons even">
            <Button
              kind="main"
              disabled={!scores.some((row) => row.filter(Boolean).length > 1)}
              onClick={() => onCheck({ name: "sheet.csv", rows, game: game?.name, house })}
            >
              Check it
            </Button>
            <Button onClick={clear}>Clear the sheet</Button>
          </div>
        </>
      )}
    </>
  );
}
