import type { Pad } from "../calls";
import { Icon } from "../parts/icon";
import { PlayersTable, RoundHead } from "../parts/sheet";
import type { Game } from "../store/database";
import { cellsOf, roundInPlay, type Spot, scoreIn } from "./entered";

/** Large enough to be read across a table. */
export const Standings = ({ pad }: { pad: Pad }) => (
  <ol class={pad.players.length > 5 ? "standings many" : "standings"} aria-label="Standings">
    {pad.standings.map(({ name, place, total, behind, leads }) => (
      <li key={name} class={leads ? "leads" : undefined}>
        <span class="place">
          {leads && <Icon name="crown" />}
          <span class={leads ? "unseen" : undefined}>{place ?? "–"}</span>
        </span>
        <p>
          <bdi>{name}</bdi>
          <small>{place === null ? "not playing" : behind ? `${behind} behind` : ""}</small>
        </p>
        <b>{total ?? "?"}</b>
      </li>
    ))}
  </ol>
);

export function PadSheet({ game, onOpen }: { game: Game; onOpen: (spot: Spot) => void }) {
  const { players, rounds, standings } = game.pad;
  const inPlay = roundInPlay(game);
  const reached = inPlay ? rounds.indexOf(inPlay) : rounds.length;
  return (
    <>
      <PlayersTable label="Score sheet" players={players}>
        <tbody>
          {rounds.map((round, row) => (
            <tr key={row} class={round === inPlay ? "now" : undefined}>
              <RoundHead number={round.number} label={round.short_label} />
              {cellsOf(game, round).map((cell) => (
                <td key={cell.player} class={cell.is_faulty ? "wrong" : cell.is_out ? "out" : undefined}>
                  {row <= reached && !cell.is_absent ? (
                    <button
                      type="button"
                      aria-label={`${cell.player}, round ${round.number}: ${scoreIn(cell) || "no score"}`}
                      onClick={() => onOpen({ round: round.number, player: cell.player })}
                    >
                      <span>{scoreIn(cell)}</span>
                      <small>{cell.total}</small>
                    </button>
                  ) : (
                    scoreIn(cell)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Total</th>
            {players.map((name) => (
              <td key={name}>{standings.find((each) => each.name === name)?.total ?? "?"}</td>
            ))}
          </tr>
        </tfoot>
      </PlayersTable>
      <p class="soft">Tap any score to change it. Small numbers are running totals.</p>
    </>
  );
}
