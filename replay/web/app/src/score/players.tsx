import { useState } from "preact/hooks";
import type { Declare, JoinLate } from "../calls";
import { warn } from "../notices";
import { Button, OneOf } from "../parts/controls";
import { Dialog } from "../parts/dialog";
import { IconButton } from "../parts/icon";
import { movedUp } from "../parts/names";
import type { Edit, Game } from "../store/database";
import { enter } from "../store/games";

interface Props {
  game: Game;
  onClose: () => void;
}

function NameField({
  label,
  value,
  onInput,
}: {
  label: string;
  value: string;
  onInput: (name: string) => void;
}) {
  return (
    <label class="field">
      {label}
      <input
        autocapitalize="words"
        maxLength={200}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

function Joining({ game, onClose, name: known = "" }: Props & { name?: string }) {
  const [name, setName] = useState(known);
  const [start, setStart] = useState<"highest" | "average" | "number">("highest");
  const [points, setPoints] = useState("0");
  const hasBegun = game.pad.current !== game.pad.rounds[0]?.number;
  const edit: JoinLate = { do: "join", player: name, start: start === "number" ? Number(points) : start };
  const isWhole = name.trim() !== "" && (start !== "number" || /^-?\d{1,5}$/.test(points));
  return (
    <Dialog title={known ? `${known} is back` : "Somebody joins"} onClose={onClose}>
      {!known && <NameField label="Name" value={name} onInput={setName} />}
      {hasBegun && (
        <OneOf
          label="With what total?"
          options={[
            ["highest", "The highest so far"],
            ["average", "The average"],
            ["number", "Another number"],
          ]}
          chosen={start}
          onChoose={setStart}
        />
      )}
      {start === "number" && (
        <label class="field">
          Points
          <input
            inputMode="numeric"
            value={points}
            onInput={(event) => setPoints(event.currentTarget.value)}
          />
        </label>
      )}
      <Button kind="main wide" disabled={!isWhole} onClick={() => enter(game.id, edit).then(onClose, warn)}>
        Join the game
      </Button>
    </Dialog>
  );
}

function OnePlayer({ game, onClose, player }: Props & { player: string }) {
  const [name, setName] = useState(player);
  const [isBack, setBack] = useState(false);
  const send = (edit: Edit) => enter(game.id, edit).then(onClose, warn);
  const isOn = game.pad.current !== null;
  const hasLeft = game.pad.standings.some((each) => each.name === player && each.place === null);
  const moves: [Declare["do"], string][] = [
    ["deals", "Deals this round"],
    ["sits-out", "Sits this round out"],
    ["leaves", "Leaves the game"],
  ];
  if (isBack) return <Joining game={game} name={player} onClose={onClose} />;
  return (
    <Dialog title={player} onClose={onClose}>
      <div class="inline">
        <NameField label="Name" value={name} onInput={setName} />
        <Button
          disabled={!name.trim() || name === player}
          onClick={() => send({ do: "rename", player, name })}
        >
          Rename
        </Button>
      </div>
      {isOn && hasLeft && <Button onClick={() => setBack(true)}>Comes back</Button>}
      {(isOn && !hasLeft ? moves : []).map(([what, words]) => (
        <Button key={what} onClick={() => send({ do: what, player })}>
          {words}
        </Button>
      ))}
    </Dialog>
  );
}

export function PlayersDialog({ game, onClose }: Props) {
  const [open, setOpen] = useState<{ player: string } | "joining" | null>(null);
  const { players, current } = game.pad;
  const reseat = (at: number) => enter(game.id, { do: "reseat", players: movedUp(players, at) }).catch(warn);
  if (open === "joining") return <Joining game={game} onClose={onClose} />;
  if (open) return <OnePlayer game={game} player={open.player} onClose={onClose} />;
  return (
    <Dialog title="Players" about="Clockwise. Tap a name for more." onClose={onClose}>
      <ol class="list">
        {players.map((player, at) => (
          <li key={player}>
            <button type="button" class="link" onClick={() => setOpen({ player })}>
              <bdi>{player}</bdi>
            </button>
            {at > 0 && <IconButton icon="up" label={`Move ${player} up`} onClick={() => reseat(at)} />}
          </li>
        ))}
      </ol>
      {current !== null && <Button onClick={() => setOpen("joining")}>Somebody joins</Button>}
    </Dialog>
  );
}
