// Browsers clear what a site has stored. These say so at the moments when it can be helped.
import { backUp } from "../book/backup";
import { useCell } from "../cell";
import { installOffer, isInstalled } from "../device";
import { games } from "../store/database";
import { remember, useMemory } from "../store/memory";
import { Button } from "./controls";

/** Before the first game, since an iPhone's home-screen app does not see what Safari has stored. */
export function InstallAdvice() {
  const [offer, { knowsOfInstalling }] = [useCell(installOffer), useMemory()];
  const hasGames = useCell(games).size > 0;
  if (isInstalled || knowsOfInstalling || !isSecureContext) return null;
  return (
    <section class="callout advice">
      <p>
        <b>Put upcard on your home screen.</b> It then works like any app, and keeps your games: Safari clears
        them after seven days without a visit.
      </p>
      {!offer && <p>In the browser's menu, or under Share, choose “Add to Home Screen”.</p>}
      {!offer && hasGames && (
        <p>On an iPhone it starts empty: save a backup in the Book here, and import it there.</p>
      )}
      <div class="buttons">
        {offer && <Button onClick={() => offer.prompt().then(() => installOffer.set(null))}>Install</Button>}
        <Button kind="quiet" onClick={() => remember({ knowsOfInstalling: true })}>
          Got it
        </Button>
      </div>
    </section>
  );
}

/** Once a game has ended that no backup holds. */
export function BackupAdvice() {
  const { backedUp } = useMemory();
  const isUnsaved = (game: { changed: number }) => game.changed > backedUp;
  const count = [...useCell(games).values()].filter(
    (game) => !game.deleted && game.pad.current === null && isUnsaved(game),
  ).length;
  if (!count) return null;
  return (
    <section class="callout advice">
      <p>
        {count === 1 ? "One finished game is" : `${count} finished games are`} only on this device. A backup
        is one small file, which you can send to yourself.
      </p>
      <div class="buttons">
        <Button onClick={backUp}>Save a backup</Button>
      </div>
    </section>
  );
}
