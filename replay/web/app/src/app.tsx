import type { ComponentChild } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Ask } from "./ask/ask";
import { Book } from "./book/book";
import { useCell } from "./cell";
import { Check } from "./check/check";
import { Lesson } from "./learn/lesson";
import { LearnMenu } from "./learn/menu";
import { Play } from "./learn/play";
import { Replay } from "./learn/replay";
import { EngineBar, NoticeBar } from "./parts/bars";
import { Icon, type IconName } from "./parts/icon";
import { Page } from "./parts/page";
import { href, route } from "./route";
import { NewGame } from "./score/new-game";
import { Score } from "./score/score";

const TABS: [IconName, string, string[]][] = [
  ["score", "Score", ["score", "new", ""]],
  ["ask", "Ask", ["ask"]],
  ["check", "Check", ["check"]],
  ["learn", "Learn", ["learn"]],
  ["book", "Book", ["book"]],
];

/** These have no tabs under them, since the table needs the room. */
const AT_THE_TABLE: Record<string, (path: string[]) => ComponentChild> = {
  lesson: ([game = "", part = ""]) => <Lesson game={game} part={part} />,
  play: ([id = ""]) => <Play id={id} />,
  replay: ([id = ""]) => <Replay id={id} />,
  link: ([fragment = "", place]) => <Replay fragment={fragment} isAtItsEnd={place !== "start"} />,
};

const PAGES: Record<string, () => ComponentChild> = {
  new: NewGame,
  ask: Ask,
  check: Check,
  learn: LearnMenu,
  book: Book,
};

function Screen({ name, path }: { name: string; path: string[] }) {
  const [error] = useErrorBoundary((error) => reportError(error));
  if (error) {
    return (
      <Page title="Something went wrong" back={href("book")}>
        <p>This screen could not be drawn. Your games are safe in the book.</p>
      </Page>
    );
  }
  if (Object.hasOwn(AT_THE_TABLE, name)) return AT_THE_TABLE[name]?.(path);
  const Shown = (Object.hasOwn(PAGES, name) && PAGES[name]) || Score;
  return <Shown />;
}

export function App() {
  const whole = useCell(route);
  const [name = "", ...path] = whole;
  return (
    <>
      <Screen key={whole.join("/")} name={name} path={path} />
      <footer class="foot">
        <NoticeBar />
        <EngineBar />
        {!Object.hasOwn(AT_THE_TABLE, name) && (
          <nav class="tabs" aria-label="Parts of the app">
            {TABS.map(([icon, label, names]) => (
              <a key={icon} href={href(icon)} aria-current={names.includes(name) ? "page" : undefined}>
                <Icon name={icon} />
                {label}
              </a>
            ))}
          </nav>
        )}
      </footer>
    </>
  );
}
