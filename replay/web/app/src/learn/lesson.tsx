import { useEffect, useRef, useState } from "preact/hooks";
import type { PageTitle, SessionStep } from "../calls";
import { Button } from "../parts/controls";
import { Awaited, Page } from "../parts/page";
import { Words } from "../parts/words";
import { goInstead, href } from "../route";
import { memory, remember } from "../store/memory";
import { type Block, Blocks } from "./blocks";
import { Felt } from "./felt";
import { useSession } from "./use-session";

interface Shown {
  title?: PageTitle;
  page: Block[];
  /** What the last answer brought. */
  marking: Block[];
  tried: string[];
}

const partOf = (bookmark: string): string => JSON.parse(bookmark).part;

/** A lesson or a drill. Each keeps its own bookmark, until it is done. */
export function Lesson({ game, part }: { game: string; part: string }) {
  const [shown, setShown] = useState<Shown>({ page: [], marking: [], tried: [] });
  const marking = useRef<HTMLDivElement>(null);
  const key = `${game}/${part}`;
  const fresh = JSON.stringify({ game, part, seed: Date.now() % 1e9, house: memory().houses[game] ?? [] });
  const store = async ({ saved, screen }: SessionStep) => {
    const isDone = partOf(saved) !== part || screen.status === "over" || screen.question?.topic === "menu";
    await remember(({ bookmarks: { [key]: _, ...others }, lessonsDone }) => ({
      bookmarks: isDone ? others : { ...others, [key]: saved },
      lessonsDone: isDone ? [...new Set([...lessonsDone, key])] : lessonsDone,
    }));
    if (partOf(saved) !== part) goInstead("lesson", game, partOf(saved));
    return undefined;
  };
  const session = useSession(
    { from: { kind: "learn", saved: memory().bookmarks[key] ?? fresh }, store },
    ({ screen }, command) => {
      const title = screen.messages.find((block) => block.kind === "title");
      const isNewPage = title || screen.question?.topic === "menu";
      setShown((before) =>
        isNewPage
          ? { title, page: screen.messages, marking: [], tried: [] }
          : {
              ...before,
              marking: screen.messages,
              tried: command?.do === "choose" ? [...before.tried, command.choice] : before.tried,
            },
      );
    },
  );
  useEffect(() => {
    if (shown.marking.length) marking.current?.scrollIntoView({ block: "nearest" });
    else scrollTo(0, 0);
  }, [shown]);
  const screen = session.result?.screen;
  const isOver = screen?.status === "over" || screen?.question?.topic === "menu";
  const page = shown.page.filter(
    (block) => !isOver || shown.title || block.kind !== "paragraph" || block.tone !== "question",
  );
  return (
    <Page title={shown.title?.subject ?? "Learn"} back={href("learn")} kind="lesson">
      <Awaited asked={session} />
      {shown.title && (
        <progress
          aria-label={`Page ${shown.title.page} of ${shown.title.pages}`}
          max={shown.title.pages}
          value={shown.title.page}
        />
      )}
      <Blocks of={page} table={screen?.table && <Felt table={screen.table} />} />
      {!isOver && (
        <div class="stack tight">
          {screen?.question?.choices.map(({ id, label }) => (
            <Button
              kind="row"
              key={id}
              disabled={shown.tried.includes(id)}
              onClick={() => session.send({ do: "choose", choice: id })}
            >
              <span class="capital">
                <Words of={label} />
              </span>
            </Button>
          ))}
        </div>
      )}
      <div class="stack" ref={marking} aria-live="polite">
        <Blocks of={shown.marking} />
        {screen?.question?.topic === "pause" && (
          <Button kind="main wide" onClick={() => session.send({ do: "next" })}>
            Go on
          </Button>
        )}
        {isOver && (
          <a class="button main wide" href={href("learn")}>
            Done
          </a>
        )}
      </div>
    </Page>
  );
}
