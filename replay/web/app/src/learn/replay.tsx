import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { addToBook } from "../book/backup";
import { useCall } from "../engine/use-call";
import { Button } from "../parts/controls";
import { IconButton, type IconName } from "../parts/icon";
import { Awaited, Page } from "../parts/page";
import { href } from "../route";
import { useGame } from "../store/games";
import { Blocks } from "./blocks";
import { Felt } from "./felt";
import { useSession } from "./use-session";

const STEPS: [string, IconName][] = [
  ["previous-round", "earlier"],
  ["back", "back"],
  ["next", "forward"],
  ["next-round", "later"],
  ["next-fault", "flag"],
];
const KEYS: Record<string, string> = { ArrowLeft: "back", ArrowRight: "next", Home: "start", End: "end" };
const THE_END = JSON.stringify({ position: Number.MAX_SAFE_INTEGER });
const LONGEST_LINK = 500_000;

interface Props {
  id?: string;
  fragment?: string;
  isAtItsEnd?: boolean;
}

/** A game of the book by its `id`, or the one that a link's `fragment` holds. */
export function Replay({ id, fragment, isAtItsEnd }: Props) {
  const stored = useGame(id);
  const unpacked = useCall(
    "unpack",
    fragment === undefined ? null : { fragment: fragment.slice(0, LONGEST_LINK) },
  );
  const game = stored ?? unpacked.result;
  const session = useSession({
    from: game ? { kind: "replay", saved: isAtItsEnd ? THE_END : "", log: game.log } : null,
  });
  const screen = session.result?.screen;
  const choose = (choice: string) => session.send({ do: "choose", choice });
  const labelOf = (choice: string) =>
    screen?.question?.choices.find((each) => each.id === choice)?.label[0]?.value ?? "";
  const feed = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => feed.current?.scrollTo(0, 0), [screen]);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent) => KEYS[key] && choose(KEYS[key]);
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const keep = unpacked.result && (
    <Button kind="quiet" onClick={() => addToBook({ name: "game.rummy", text: game?.log })}>
      Add to the book
    </Button>
  );
  return (
    <Page title="Replay" back={href(id ? "book" : "check")} kind="at-table" tools={keep}>
      {id && !stored ? (
        <p class="empty">That game is not on this device.</p>
      ) : (
        <Awaited asked={game ? session : unpacked} />
      )}
      {screen?.table && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard
        <div class="table-room" tabIndex={0}>
          <Felt table={screen.table} follows />
        </div>
      )}
      {screen && (
        <div class={screen.table ? "dock" : "dock whole"}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard */}
          <div class="feed stack tight" ref={feed} role="log" aria-label="What happens" tabIndex={0}>
            <Blocks of={screen.messages} />
          </div>
          <div class="transport">
            {STEPS.map(([choice, icon]) => (
              <IconButton key={choice} icon={icon} label={labelOf(choice)} onClick={() => choose(choice)} />
            ))}
          </div>
          <div class="buttons even">
            <Button kind="quiet" onClick={() => choose("start")}>
              The start
            </Button>
            <Button kind="quiet" onClick={() => choose("view")}>
              {session.result?.holder ? `${session.result.holder}'s view` : "All cards"}
            </Button>
            <Button kind="quiet" onClick={() => choose("end")}>
              The result
            </Button>
          </div>
        </div>
      )}
    </Page>
  );
}
