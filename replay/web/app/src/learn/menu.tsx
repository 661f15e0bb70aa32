import { useState } from "preact/hooks";
import type { CourseOnOffer, GameOnOffer } from "../calls";
import { useCell } from "../cell";
import { call } from "../engine/client";
import { useCall } from "../engine/use-call";
import { warn } from "../notices";
import { Button, OneOf, useGames } from "../parts/controls";
import { Dialog } from "../parts/dialog";
import { HouseButton } from "../parts/house";
import { Icon } from "../parts/icon";
import { Awaited, Page } from "../parts/page";
import { go, href } from "../route";
import { games } from "../store/database";
import { add } from "../store/games";
import { remember, rememberHouse, useMemory } from "../store/memory";

const MOST_BOTS = 4;

function Dealing({ game, onClose }: { game: GameOnOffer; onClose: () => void }) {
  const memory = useMemory();
  const [name, setName] = useState(memory.ownName);
  const counts = Array.from({ length: MOST_BOTS }, (_, n) => n + 1).filter(
    (bots) => bots + 1 >= game.players[0],
  );
  const [bots, setBots] = useState(2);
  const [skill, setSkill] = useState<"easy" | "good">("easy");
  const [isDealing, setDealing] = useState(false);
  const house = memory.houses[game.name] ?? [];
  const deal = async () => {
    setDealing(true);
    const own = name.trim() || "Player";
    const log = await call("deal", {
      game: game.name,
      name: own,
      players: bots + 1,
      house,
      is_easy: skill === "easy",
    });
    const id = await add(await call("reopen", { log }), "played");
    await remember({ ownName: name.trim() });
    go("play", id);
  };
  return (
    <Dialog title={`Play ${game.title}`} onClose={onClose}>
      <label class="field">
        Your name
        <input
          maxLength={40}
          placeholder="Player"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <OneOf
        label="Against how many?"
        options={counts.map((count) => [count, count])}
        chosen={bots}
        onChoose={setBots}
      />
      <OneOf
        label="How well do they play?"
        options={[
          ["easy", "Casually"],
          ["good", "Carefully"],
        ]}
        chosen={skill}
        onChoose={setSkill}
      />
      <HouseButton
        game={game.name}
        players={bots + 1}
        house={house}
        onDone={(own) => rememberHouse(game.name, own)}
      />
      <Button
        kind="main wide"
        disabled={isDealing}
        onClick={() =>
          deal()
            .catch(warn)
            .finally(() => setDealing(false))
        }
      >
        Deal
      </Button>
    </Dialog>
  );
}

function Course({ course: { game, lessons, drills } }: { course: CourseOnOffer }) {
  const { lessonsDone } = useMemory();
  const isDone = (name: string) => lessonsDone.includes(`${game}/${name}`);
  const next = lessons.find(({ name }) => !isDone(name));
  return (
    <>
      <h2>The course</h2>
      <ol class="list steps">
        {lessons.map((lesson, at) => (
          <li key={lesson.name} class={lesson === next ? "next" : undefined}>
            <a href={href("lesson", game, lesson.name)}>
              <span class={isDone(lesson.name) ? "step done" : "step"}>
                {isDone(lesson.name) ? <Icon name="tick" /> : at + 1}
              </span>
              <span class="title">{lesson.title}</span>
              {isDone(lesson.name) && <span class="unseen"> (done)</span>}
              {lesson === next && <span class="badge">{at ? "go on" : "start here"}</span>}
            </a>
          </li>
        ))}
      </ol>
      <h2>Practice</h2>
      <ul class="list steps">
        {drills.map(({ name, title }) => (
          <li key={name}>
            <a href={href("lesson", game, name)}>{title}</a>
          </li>
        ))}
      </ul>
    </>
  );
}

export function LearnMenu() {
  const memory = useMemory();
  const asked = useCall("list_courses", {});
  const course = asked.result?.find(({ game }) => game === memory.course) ?? asked.result?.[0];
  const [, game] = useGames(course?.game ?? null);
  const [isDealing, setDealing] = useState(false);
  const [unfinished] = [...useCell(games).values()]
    .filter(
      (each) =>
        each.kind === "played" &&
        !each.deleted &&
        each.pad.current !== null &&
        each.pad.game === course?.game,
    )
    .sort((a, b) => b.changed - a.changed);
  return (
    <Page title="Learn and play">
      <Awaited asked={asked} />
      {asked.result && course && (
        <>
          <OneOf
            label="Game"
            look="tabs"
            options={asked.result.map(({ game, title }) => [game, title])}
            chosen={course.game}
            onChoose={(chosen) => remember({ course: chosen })}
          />
          <section class="banner">
            <div class="stack tight">
              <h2>Play against the computer</h2>
              <p>With hints, and a referee who explains.</p>
              <div class="buttons">
                {unfinished && (
                  <Button onClick={() => go("play", unfinished.id)}>Go on with your game</Button>
                )}
                <Button onClick={() => setDealing(true)}>{unfinished ? "New game" : "Play a game"}</Button>
              </div>
            </div>
          </section>
          <Course course={course} />
        </>
      )}
      {isDealing && game && <Dealing game={game} onClose={() => setDealing(false)} />}
    </Page>
  );
}
