import type { PadRound } from "../calls";
import { warn } from "../notices";
import { OneOf } from "../parts/controls";
import { Icon } from "../parts/icon";
import { Card, Sentence, Words } from "../parts/words";
import type { Game } from "../store/database";
import { enter } from "../store/games";
import { cellsOf, isOpen, type ShownCell, type Spot, scoreIn } from "./entered";

const MOST_MARKS = 4;

interface Props {
  game: Game;
  round: PadRound;
  onOpen: (spot: Spot) => void;
}

function Buys({ game, round, cell: { player, buys } }: Omit<Props, "onOpen"> & { cell: ShownCell }) {
  const buy = () => enter(game.id, { do: "buys", player, count: buys + 1, round: round.number }).catch(warn);
  const marks = Array.from({ length: Math.min(Math.max(round.buys ?? 0, buys), MOST_MARKS) }, (_, at) => at);
  return (
    <button type="button" class="buys" aria-label={`${player} buys; ${buys} so far`} onClick={buy}>
      Buy
      <span>
        {buys > marks.length ? buys : marks.map((at) => <i key={at} class={at < buys ? "used" : ""} />)}
      </span>
    </button>
  );
}

function Seat({ game, round, onOpen, cell }: Props & { cell: ShownCell }) {
  const { player } = cell;
  const standing = game.pad.standings.find(({ name }) => name === player);
  const score = scoreIn(cell);
  return (
    <li class={cell.is_absent ? "absent" : undefined}>
      <p class="who">
        <bdi>{player}</bdi> {round.dealer === player && <span class="badge">deals</span>}
      </p>
      {game.pad.has_buys && !cell.is_absent && <Buys game={game} round={round} cell={cell} />}

      <p class={standing?.leads ? "sum leads" : "sum"}>
        {standing?.leads && <Icon name="crown" />}
        <span class="unseen">{standing?.leads ? "leads with " : "total "}</span>
        <b>{standing?.total ?? "?"}</b>
      </p>
      <button
        type="button"
        class={isOpen(cell) ? "slot" : cell.waiting === undefined ? "slot filled" : "slot filled pending"}
        disabled={cell.is_absent}
        aria-label={`${player}'s score${score && `: ${score}`}`}
        onClick={() => onOpen({ round: round.number, player })}
      >
        {score || <Icon name="plus" />}
      </button>
    </li>
  );
}

export function Round({ game, round, onOpen }: Props) {
  const { out_first, has_buys } = game.pad;
  const wilds = round.wild_ranks.length ? round.wild_ranks : game.pad.ranks.filter((rank) => rank === "JK");
  return (
    <>
      <section class="banner" aria-live="polite">
        <div class="wilds">
          {wilds.slice(0, 2).map((code) => (
            <Card key={code} code={code} isWild />
          ))}
        </div>
        <div>
          <p>{round.title}</p>
          <h2>{round.label}</h2>
          <p>
            <Words of={round.dealing} />: {round.deal}.
          </p>
          {has_buys && <Sentence of={round.wilds} kind="unseen" />}
        </div>
      </section>
      {out_first.length > 0 && (
        <OneOf
          label="Who went out first, and gets the bonus?"
          options={out_first.map((name) => [name, name])}
          chosen={null}
          onChoose={(player) => enter(game.id, { do: "went-out-first", player }).catch(warn)}
        />
      )}
      <div class="columns" aria-hidden="true">
        <span>Total</span>
        <span>This round</span>
      </div>
      <ol class={game.pad.players.length > 5 ? "seats many" : "seats"}>
        {cellsOf(game, round).map((cell) => (
          <Seat key={cell.player} {...{ game, round, onOpen, cell }} />
        ))}
      </ol>
    </>
  );
}
