import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card as CardCode, Choice, Question, SessionStep, ShownCard } from "../calls";
import { useScreenKeptOn } from "../device";
import { spoken } from "../drawing/cards.js";
import { call } from "../engine/client";
import { Button } from "../parts/controls";
import { Awaited, Page } from "../parts/page";
import { Card, plain, Words } from "../parts/words";
import { go, href } from "../route";
import { change, type Game } from "../store/database";
import { useGame } from "../store/games";
import { type Block, Blocks } from "./blocks";
import { Felt } from "./felt";
import { type Command, useSession } from "./use-session";

const BOTS_PAUSE = 650;
const MOST_TOLD = 40;
const FEEDS_MARGIN = 8;

/** Another tab may have played on. Then its game counts, and this one's move does not. */
async function store(
  game: Game,
  { saved, screen }: SessionStep,
  before: string,
): Promise<string | undefined> {
  if (saved === before) return undefined;
  const isBetweenRounds = ["next-round", "review"].includes(screen.question?.topic ?? "");
  const drawn = isBetweenRounds ? { pad: (await call("reopen", { log: saved })).pad } : {};
  let other: string | undefined;
  await change(game.id, ({ log }) => {
    other = log === before ? undefined : log;
    return log === before && { log: saved, changed: Date.now(), ...drawn };
  });
  return other;
}

interface HandProps {
  cards: ShownCard[];
  picked: number[];
  isBySuit: boolean;
  onTap: (at: number) => void;
}

function Hand({ cards, picked, isBySuit, onTap }: HandProps) {
  const group = ({ card, is_wild }: ShownCard) => (isBySuit ? (is_wild ? "z" : card.slice(-1)) : "");
  const order = [...cards.entries()].sort(([, a], [, b]) => group(a).localeCompare(group(b)));
  return (
    <fieldset class={cards.length > 7 ? "own-hand long" : "own-hand"} aria-label="Your hand">
      {order.map(([at, { card, is_wild, has_moved }]) => (
        <button
          type="button"
          key={at}
          class={has_moved ? "fresh" : undefined}
          aria-label={spoken(card, is_wild)}
          aria-pressed={picked.includes(at)}
          onClick={() => onTap(at)}
        >
          <Card code={card} isWild={is_wild} />
        </button>
      ))}
    </fieldset>
  );
}

interface MovesProps {
  game: Game;
  question: Question;
  picked: CardCode[];
  send: (command: Command) => void;
}

function Moves({ game, question: { topic, choices }, picked, send }: MovesProps) {
  const offer = ({ id, label, is_stressed, move }: Choice) => (
    <Button
      kind={is_stressed || move === "finish" || move === "meld" ? "main" : undefined}
      key={id}
      onClick={() => send({ do: "choose", choice: id })}
    >
      <span>
        <Words of={label} />
      </span>
    </Button>
  );
  if (topic === "next-round") {
    return (
      <Button kind="main" onClick={() => send({ do: "next" })}>
        Deal the next round
      </Button>
    );
  }
  if (topic === "review") {
    return (
      <>
        <Button onClick={() => send({ do: "say", text: "advice" })}>What did I miss?</Button>
        <Button onClick={() => go("replay", game.id)}>Replay it</Button>
      </>
    );
  }
  if (topic !== "play") return choices.map(offer);
  const give = () => send({ do: "cards", cards: picked });
  if (picked.length) {
    return (
      <Button kind="main" onClick={give}>
        {picked.length === 1 ? "Discard" : "Lay down"}
      </Button>
    );
  }
  return (
    <>
      {choices.filter(({ move }) => move !== "discard").map(offer)}
      <p class="soft">Tap a card to discard, or several to lay down.</p>
    </>
  );
}

function Sitting({ game }: { game: Game }) {
  const [told, setTold] = useState<Block[]>([]);
  const [picked, setPicked] = useState<number[]>([]);
  const [isBySuit, setBySuit] = useState(false);
  const feed = useRef<HTMLDivElement>(null);
  const lastSaved = useRef(game.log);
  const host = {
    from: { kind: "play", saved: game.log },
    store: (turn: SessionStep, before: string) => store(game, turn, before),
  } as const;
  const session = useSession(host, ({ screen, saved }, command) => {
    const news = screen.messages.filter(
      (block) => block.kind !== "cue" && (block.kind !== "cards" || block.are_melds),
    );
    const isABots = command?.do === "next" && session.result?.screen.status === "runs";
    setTold((before) => (isABots ? [...before, ...news].slice(-MOST_TOLD) : news));
    if (saved !== lastSaved.current) setPicked([]);
    lastSaved.current = saved;
  });
  const { send, result } = session;
  const { status, table, question } = result?.screen ?? {};
  useScreenKeptOn(true);
  useEffect(() => {
    const timer = status === "runs" ? setTimeout(() => send({ do: "next" }), BOTS_PAUSE) : undefined;
    return () => clearTimeout(timer);
  }, [result]);
  useLayoutEffect(() => {
    const isAboutAMove = told.some(
      (block) => block.kind === "paragraph" && ["refusal", "hint"].includes(block.tone),
    );
    const last = [...(feed.current?.querySelectorAll<HTMLElement>(".told") ?? [])].at(-1);
    feed.current?.scrollTo(0, isAboutAMove || !last ? 0 : last.offsetTop - FEEDS_MARGIN);
  }, [told]);

  const hand = table?.seats.find(({ name }) => name === result?.holder)?.hand ?? [];
  const cards = picked.map((at) => hand[at]?.card as CardCode);
  const mayLayOff = question?.topic === "play" && cards.length > 0;
  const onMeld = useCallback(
    (player: string, meld: number) => send({ do: "lay-off", cards, player, meld }),
    [cards.join(), result],
  );
  const tap = (kind: string) => {
    const choice = question?.choices.find(({ move }) => move === kind);
    return choice && { label: plain(choice.label), act: () => send({ do: "choose", choice: choice.id }) };
  };
  const tools = (
    <>
      <Button kind="quiet" onClick={() => setBySuit(!isBySuit)}>
        {isBySuit ? "By rank" : "By suit"}
      </Button>
      <Button kind="quiet" disabled={!question?.player} onClick={() => send({ do: "say", text: "hint" })}>
        Hint
      </Button>
    </>
  );
  return (
    <Page title="Play" back={href("learn")} kind="at-table playing" tools={tools}>
      <Awaited asked={session} />
      {table && (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard */}
          <div class="table-room" tabIndex={0}>
            <Felt
              table={table}
              holder={result?.holder ?? ""}
              draw={tap("draw")}
              take={tap("take") ?? tap("buy")}
              onMeld={mayLayOff ? onMeld : undefined}
              follows
            />
          </div>
          <div class={table.is_over ? "dock tall" : "dock"}>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard */}
            <div class="feed stack tight" ref={feed} role="log" aria-label="What happens" tabIndex={0}>
              <Blocks of={told} />
            </div>
            <Hand
              cards={hand}
              picked={picked}
              isBySuit={isBySuit}
              onTap={(at) =>
                setPicked(picked.includes(at) ? picked.filter((each) => each !== at) : [...picked, at])
              }
            />
            <div class="moves">
              {question ? (
                <Moves game={game} question={question} picked={cards} send={send} />
              ) : (
                <p class="soft">The others play…</p>
              )}
              {mayLayOff && table.seats.some(({ melds }) => melds[0]?.number) && (
                <p class="soft">Or tap a meld to lay off.</p>
              )}
            </div>
          </div>
        </>
      )}
    </Page>
  );
}

export function Play({ id }: { id: string }) {
  const game = useGame(id);
  if (game?.kind === "played") return <Sitting game={game} />;
  return (
    <Page title="Play" back={href("learn")}>
      <p class="empty">That game is not on this device.</p>
    </Page>
  );
}
