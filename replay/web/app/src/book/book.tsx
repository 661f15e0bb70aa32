import { useState } from "preact/hooks";
import { useCell } from "../cell";
import { warn } from "../notices";
import { Button, FileButton, OneOf } from "../parts/controls";
import { Dialog } from "../parts/dialog";
import { Fold, Page } from "../parts/page";
import { BackupAdvice } from "../parts/safety";
import { Words } from "../parts/words";
import { go } from "../route";
import { erase, type Game, games } from "../store/database";
import { remove, restore } from "../store/games";
import { remember } from "../store/memory";
import { backUp, importFile } from "./backup";
import { Records } from "./records";
import { ShareDialog } from "./share";

function day(date: string | null): string {
  if (!date || !/^\d{4}-\d\d-\d\d$/.test(date)) return date ?? "";
  return new Date(`${date}T12:00`).toLocaleDateString(undefined, {
    day: "numeric",
    month: "short",
    year: "numeric",
  });
}

const heading = ({ pad, kind }: Game) =>
  [pad.title, day(pad.date), kind === "played" && "against the computer"].filter(Boolean).join(" · ");

const Summary = ({ game }: { game: Game }) => (
  <span class="summary">
    <small>{heading(game)}</small>
    <b>{game.pad.current === null ? <Words of={game.pad.result} /> : `In round ${game.pad.current}`}</b>
    <span class="soft">{game.pad.players.join(", ")}</span>
  </span>
);

function GameDialog({ game, onClose }: { game: Game; onClose: () => void }) {
  const [isSharing, setSharing] = useState(false);
  const isOver = game.pad.current === null;
  const open = () =>
    game.kind === "played" ? go("play", game.id) : remember({ current: game.id }).then(() => go("score"));
  if (isSharing) return <ShareDialog game={game} onClose={onClose} />;
  return (
    <Dialog title={game.pad.title} about={game.pad.players.join(", ")} onClose={onClose}>
      <Button kind="main wide" onClick={open}>
        {isOver ? "Open it" : "Go on with it"}
      </Button>
      <Button onClick={() => go("replay", game.id)}>Replay it</Button>
      <Button onClick={() => setSharing(true)}>Share or export</Button>
      <Button kind="danger" onClick={() => remove(game.id).then(onClose, warn)}>
        Delete
      </Button>
    </Dialog>
  );
}

function Bin({ deleted }: { deleted: Game[] }) {
  const [doomed, setDoomed] = useState<Game | null>(null);
  return (
    <Fold title={`Deleted games (${deleted.length})`}>
      {deleted.map((game) => (
        <div class="stack tight" key={game.id}>
          <Summary game={game} />
          <div class="buttons even">
            <Button onClick={() => restore(game.id)}>Bring it back</Button>
            <Button kind="danger" onClick={() => setDoomed(game)}>
              Erase
            </Button>
          </div>
        </div>
      ))}
      {doomed && (
        <Dialog title="Erase it for good?" about={heading(doomed)} onClose={() => setDoomed(null)}>
          <Button kind="danger" onClick={() => erase(doomed.id).then(() => setDoomed(null), warn)}>
            Erase for good
          </Button>
        </Dialog>
      )}
    </Fold>
  );
}

export function Book() {
  const stored = useCell(games);
  const [view, setView] = useState<"games" | "records">("games");
  const [openId, setOpenId] = useState("");
  const all = [...stored.values()].sort(
    (a, b) => (b.pad.date ?? "").localeCompare(a.pad.date ?? "") || b.created - a.created,
  );
  const [kept, deleted] = [all.filter((game) => !game.deleted), all.filter((game) => game.deleted)];
  const open = kept.find((game) => game.id === openId);
  return (
    <Page title="The book">
      <OneOf
        label="Show"
        look="tabs"
        options={[
          ["games", "Games"],
          ["records", "Standings and records"],
        ]}
        chosen={view}
        onChoose={setView}
      />
      {view === "records" && (
        <Records
          logs={kept
            .filter((game) => game.kind === "scored" && game.pad.current === null)
            .map((game) => game.log)
            .reverse()}
        />
      )}
      {view === "games" && (
        <>
          <div class="buttons even">
            <FileButton onFile={importFile}>Import</FileButton>
            <Button onClick={backUp}>Back up all</Button>
          </div>
          {!kept.length && (
            <p class="empty">Every game that you score or play is kept here, on this device alone.</p>
          )}
          <div class="stack tight">
            {kept.map((game) => (
              <Button kind="row" key={game.id} onClick={() => setOpenId(game.id)}>
                <Summary game={game} />
              </Button>
            ))}
          </div>
          <BackupAdvice />
          {deleted.length > 0 && <Bin deleted={deleted} />}
          <p class="soft small-print">
            upcard has no account, no server and no tracking. <a href="./licences.txt">Licences</a>
          </p>
        </>
      )}
      {open && <GameDialog game={open} onClose={() => setOpenId("")} />}
    </Page>
  );
}
