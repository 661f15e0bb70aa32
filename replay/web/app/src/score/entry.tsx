import { useEffect, useRef, useState } from "preact/hooks";
import type { Card, ChangeScore, PadRound, Rank } from "../calls";
import { useCall } from "../engine/use-call";
import { warn } from "../notices";
import { Button, CardButtons, OneOf } from "../parts/controls";
import { Dialog } from "../parts/dialog";
import { Icon } from "../parts/icon";
import { Words } from "../parts/words";
import type { Game } from "../store/database";
import { enter } from "../store/games";
import type { Spot } from "./entered";

type Held = (Card | Rank)[];

interface WayProps {
  game: Game;
  round: PadRound;
  save: (to: ChangeScore["to"]) => void;
}

const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "-", "0", "Backspace"];
const MOST_DIGITS = 4;
const MOST_CARDS = 40;

function pressed(typed: string, key: string): string {
  if (key === "Backspace") return typed.slice(0, -1);
  if (key === "-") return typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
  return typed.replace("-", "").length < MOST_DIGITS ? typed.replace(/^(-?)0$/, "$1") + key : typed;
}

const Finish = ({ save, to }: { save: WayProps["save"]; to: ChangeScore["to"] | null }) => (
  <div class="finish">
    <Button onClick={() => save([])}>Went out</Button>
    <Button kind="main" disabled={to === null} onClick={() => to === null || save(to)}>
      Save
    </Button>
  </div>
);

function Keypad({ save }: WayProps) {
  const [typed, setTyped] = useState("");
  const points = /\d/.test(typed) ? Number(typed) : null;
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (KEYS.includes(event.key)) setTyped((before) => pressed(before, event.key));
      else if (event.key === "Enter" && points !== null && event.target instanceof HTMLDialogElement)
        save(points);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return (
    <>
      <output class="display" aria-label="The score">
        {typed.replace("-", "−")}
      </output>
      <div class="keypad">
        {KEYS.map((key) => (
          <button
            type="button"
            key={key}
            aria-label={{ "-": "Minus", Backspace: "Delete" }[key]}
            onClick={() => setTyped((before) => pressed(before, key))}
          >
            {key === "Backspace" ? <Icon name="rub" /> : key === "-" ? "−" : key}
          </button>
        ))}
      </div>
      <Finish save={save} to={points} />
    </>
  );
}

function Ranks({ game, round, save, before }: WayProps & { before: Held }) {
  const [cards, setCards] = useState(before);
  const sum = useCall("add_up", cards.length ? { log: game.log, number: round.number, cards } : null);
  const wildRanks = round.wild_ranks;
  return (
    <>
      <div class="display hand-so-far">
        <CardButtons
          label="The cards left"
          kind="picked"
          verb="Take back"
          codes={cards}
          wildRanks={wildRanks}
          onTap={(_, at) => setCards(cards.toSpliced(at, 1))}
        />
        {!cards.length && <p class="soft">Tap each card that is left in the hand.</p>}
        <output aria-label="The score">{sum.result?.points}</output>
      </div>
      <p class="working soft">{sum.result && <Words of={sum.result.working} />}</p>
      <CardButtons
        label="Ranks"
        kind="keys"
        codes={game.pad.ranks}
        wildRanks={wildRanks}
        onTap={(code) => setCards((held) => [...held, code as Rank].slice(0, MOST_CARDS))}
      />
      <Finish save={save} to={cards.length ? cards : null} />
    </>
  );
}

let lastWay: "points" | "cards" = "points";

interface Props {
  game: Game;
  spot: Spot;
  onSaved: () => void;
  onClose: () => void;
}

export function EntryDialog({ game, spot, onSaved, onClose }: Props) {
  const [way, setWay] = useState(lastWay);
  const isSaving = useRef(false);
  const round = game.pad.rounds.find(({ number }) => number === spot.round);
  const cell = round?.cells[game.pad.players.indexOf(spot.player)];
  if (!round || !cell) return null;
  const save = async (to: ChangeScore["to"]) => {
    if (isSaving.current) return;
    isSaving.current = true;
    await enter(game.id, { do: "change", ...spot, to }).then(onSaved, warn);
    isSaving.current = false;
  };
  const takeBackABuy = () =>
    enter(game.id, { do: "buys", ...spot, count: cell.buys - 1 }).then(onClose, warn);
  const now = cell.score === null ? "" : ` · now ${cell.score}`;
  const props = { game, round, save };
  return (
    <Dialog title={spot.player} about={`${round.title} · ${round.label}${now}`} onClose={onClose}>
      <OneOf
        label="Enter"
        look="tabs"
        options={[
          ["points", "Points"],
          ["cards", "Cards left"],
        ]}
        chosen={way}
        onChoose={(chosen) => {
          lastWay = chosen;
          setWay(chosen);
        }}
      />
      {cell.buys > 0 && round.number === game.pad.current && (
        <Button kind="quiet" onClick={takeBackABuy}>
          Take back a buy ({cell.buys} so far)
        </Button>
      )}
      {way === "points" ? (
        <Keypad key={spot.player} {...props} />
      ) : (
        <Ranks key={spot.player} {...props} before={cell.cards as Held} />
      )}
    </Dialog>
  );
}
