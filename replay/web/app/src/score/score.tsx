import { useEffect, useState } from "preact/hooks";
import { useScreenKeptOn } from "../device";
import { warn } from "../notices";
import { OneOf } from "../parts/controls";
import { IconButton } from "../parts/icon";
import { Fold, Page } from "../parts/page";
import { FaultWords, plain } from "../parts/words";
import type { Game } from "../store/database";
import { redraw, undo, useCurrentGame } from "../store/games";
import { cellsOf, isOpen, roundInPlay, type Spot } from "./entered";
import { EntryDialog } from "./entry";
import { GameMenu } from "./menu";
import { NewGame } from "./new-game";
import { QueryDialog } from "./query";
import { Result } from "./result";
import { Round } from "./round";
import { PadSheet, Standings } from "./views";

type View = "round" | "standings" | "sheet";

/** After a new score, the keypad goes on to the next player who has none. */
function nextSpot(game: Game, { round: number, player }: Spot): Spot | null {
  const round = game.pad.rounds.find((each) => each.number === number);
  const cells = round ? cellsOf(game, round) : [];
  const seat = game.pad.players.indexOf(player);
  const next = [...cells.slice(seat + 1), ...cells.slice(0, seat)].find(isOpen);
  return next && cells[seat] && isOpen(cells[seat]) ? { round: number, player: next.player } : null;
}

function Pad({ game }: { game: Game }) {
  const [view, setView] = useState<View>("round");
  const [spot, setSpot] = useState<Spot | null>(null);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const { pad } = game;
  const round = roundInPlay(game);
  useScreenKeptOn(round !== undefined);
  useEffect(() => void redraw(game).catch(() => {}), [game.id]);
  const tools = (
    <>
      <IconButton
        icon="undo"
        label="Undo"
        disabled={!game.earlierLogs.length && !game.pending.length}
        onClick={() => undo(game).catch(warn)}
      />
      <IconButton icon="menu" label="Players, rules and more" onClick={() => setMenuOpen(true)} />
    </>
  );
  const views: [View, string][] = [
    ["round", round ? "Round" : "Result"],
    ["standings", "Standings"],
    ["sheet", "Sheet"],
  ];
  return (
    <Page title={pad.title} tools={tools} kind="pad">
      <OneOf label="Show" look="tabs" options={views} chosen={view} onChoose={setView} />
      {view === "round" &&
        (round ? <Round game={game} round={round} onOpen={setSpot} /> : <Result game={game} />)}
      {view === "standings" && <Standings pad={pad} />}
      {view === "sheet" && <PadSheet game={game} onOpen={setSpot} />}
      {view === "sheet" && pad.faults.length > 0 && (
        <Fold title="Kept against the referee's word">
          {pad.faults.map((fault) => (
            <div class="callout error" key={plain(fault.message)}>
              <FaultWords fault={fault} />
            </div>
          ))}
        </Fold>
      )}
      {game.queried && <QueryDialog game={game} faults={game.queried.queries} onCorrect={setSpot} />}
      {!game.queried && spot && (
        <EntryDialog
          game={game}
          spot={spot}
          onSaved={() => setSpot(nextSpot(game, spot))}
          onClose={() => setSpot(null)}
        />
      )}
      {!game.queried && isMenuOpen && <GameMenu game={game} onClose={() => setMenuOpen(false)} />}
    </Page>
  );
}

export function Score() {
  const game = useCurrentGame();
  return game ? <Pad key={game.id} game={game} /> : <NewGame />;
}
