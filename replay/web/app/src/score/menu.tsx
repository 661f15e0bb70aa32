import { useState } from "preact/hooks";
import { ShareDialog } from "../book/share";
import { warn } from "../notices";
import { Button } from "../parts/controls";
import { Dialog } from "../parts/dialog";
import { HouseDialog } from "../parts/house";
import { go } from "../route";
import type { Game } from "../store/database";
import { enter } from "../store/games";
import type { House } from "../store/memory";
import { rememberHouse } from "../store/memory";
import { PlayersDialog } from "./players";

export function GameMenu({ game, onClose }: { game: Game; onClose: () => void }) {
  const [open, setOpen] = useState<"players" | "rules" | "share" | null>(null);
  const { pad } = game;
  const setHouse = (house: House) => {
    if (JSON.stringify(house) === JSON.stringify(pad.house)) return onClose();
    rememberHouse(pad.game, house);
    enter(game.id, { do: "house", house }).then(onClose, warn);
  };
  if (open === "players") return <PlayersDialog game={game} onClose={onClose} />;
  if (open === "share") return <ShareDialog game={game} onClose={onClose} />;
  if (open === "rules") {
    return (
      <HouseDialog
        game={pad.game}
        players={pad.players.length}
        house={pad.house}
        onDone={setHouse}
        onClose={onClose}
      />
    );
  }
  const rows: [string, string, () => void][] = [
    ["Players", "Rename, reseat, join, leave", () => setOpen("players")],
    ["House rules", "Card values, bonuses, buys", () => setOpen("rules")],
    ["Share", "As a message, link or file", () => setOpen("share")],
    ["New game", "This one stays in the book", () => go("new")],
  ];
  return (
    <Dialog title="This game" onClose={onClose}>
      {rows.map(([title, about, act]) => (
        <Button kind="row" key={title} onClick={act}>
          <b>{title}</b>
          <span class="soft">{about}</span>
        </Button>
      ))}
    </Dialog>
  );
}
