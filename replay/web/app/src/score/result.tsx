import { useState } from "preact/hooks";
import { ShareDialog } from "../book/share";
import { warn } from "../notices";
import { Button, OneOf } from "../parts/controls";
import { Icon } from "../parts/icon";
import { BackupAdvice } from "../parts/safety";
import { Words } from "../parts/words";
import { go } from "../route";
import type { Game } from "../store/database";
import { enter } from "../store/games";
import { startGame } from "./new-game";
import { Standings } from "./views";

export function Result({ game }: { game: Game }) {
  const [isSharing, setSharing] = useState(false);
  const { pad } = game;
  const isStillHere = (name: string) =>
    pad.standings.some((each) => each.name === name && each.place !== null);
  return (
    <>
      <section class="banner won" aria-live="polite">
        <Icon name="crown" />
        <h2>
          <Words of={pad.result} />
        </h2>
      </section>
      {pad.tied.length > 0 && (
        <div class="panel">
          <OneOf
            label={`To break the tie, play one more round with ${pad.tiebreak_deal}. Who went out first?`}
            options={pad.tied.map((name) => [name, name])}
            chosen={null}
            onChoose={(player) => enter(game.id, { do: "wins-tiebreak", player }).catch(warn)}
          />
        </div>
      )}
      <Button
        kind="main wide"
        onClick={() => startGame(pad.game, pad.players.filter(isStillHere), pad.house)}
      >
        Rematch
      </Button>
      <div class="buttons even">
        <Button onClick={() => setSharing(true)}>Share</Button>
        <Button onClick={() => go("new")}>New game</Button>
      </div>
      <Standings pad={pad} />
      <BackupAdvice />
      {isSharing && <ShareDialog game={game} onClose={() => setSharing(false)} />}
    </>
  );
}
