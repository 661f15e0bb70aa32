import { useState } from "preact/hooks";
import type { AboutTheGame, TableRules } from "../calls";
import { SUITS } from "../drawing/cards.js";
import { useCall } from "../engine/use-call";
import { CardButtons, OneOf, useGames } from "../parts/controls";
import { IconButton } from "../parts/icon";
import { Awaited, Fold, Page } from "../parts/page";
import { plain, Sentence, Sentences, Words } from "../parts/words";
import { roundInPlay } from "../score/entered";
import { useCurrentGame } from "../store/games";
import { useMemory } from "../store/memory";

const MOST_CARDS = 25;

const SuitSign = ({ suit }: { suit: string }) => (
  <span class={`pip ${suit}`} role="img" aria-label={SUITS[suit as keyof typeof SUITS]}>
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <use href={`#suit-${suit}`} />
    </svg>
  </span>
);

function Dispute({ table, about, round }: { table: TableRules; about: AboutTheGame; round: number }) {
  const [cards, setCards] = useState<string[]>([]);
  const [suit, setSuit] = useState(about.suits[0] ?? "");
  const asked = useCall("ask", cards.length ? { table, round, cards } : null);
  const wildRanks = about.rounds.find(({ number }) => number === round)?.wild_ranks ?? [];
  return (
    <>
      <div class="baize">
        <CardButtons
          label="The cards in question"
          kind="picked"
          verb="Take back"
          codes={cards}
          wildRanks={wildRanks}
          onTap={(_, at) => setCards(cards.toSpliced(at, 1))}
        />
        {asked.result && (
          <p class="cost">
            <b>{asked.result.cost}</b> points
          </p>
        )}
        {cards.length ? (
          <IconButton icon="close" label="Clear the cards" onClick={() => setCards([])} />
        ) : (
          <p>Tap the cards below. Are they a meld? What do they cost? Can they go out?</p>
        )}
      </div>
      <OneOf
        label="Suit"
        look="tabs"
        options={
          [
            ...about.suits.map((each) => [each, <SuitSign key={each} suit={each} />] as [string, unknown]),
            ["", "Any"],
          ] as [string, string][]
        }
        chosen={suit}
        onChoose={setSuit}
      />
      <CardButtons
        label="Cards to add"
        kind="keys"
        codes={about.ranks.map((rank) => (rank === "JK" ? rank : rank + suit))}
        wildRanks={wildRanks}
        onTap={(code) => setCards((held) => [...held, code].slice(0, MOST_CARDS))}
      />
      <div class="stack tight" aria-live="polite">
        <Awaited asked={asked} />
        {asked.result?.answers.map(({ question, outcome, answer, why, rule, is_a_matter_of_house_rules }) => (
          <section
            class={`callout ${{ yes: "good", no: "error" }[outcome as string] ?? "warning"}`}
            key={question}
          >
            <h2>
              {question} <strong>{answer}</strong>
            </h2>
            <Sentence of={why} />
            {rule.length > 0 && (
              <p class="rule">
                <b>Rule</b> <Words of={rule} />
              </p>
            )}
            {is_a_matter_of_house_rules && <p class="rule">Some tables allow this by a house rule.</p>}
          </section>
        ))}
        {asked.result && (
          <section class="callout">
            <h2>
              The cost? <strong>{asked.result.cost}</strong>
            </h2>
            <Sentence of={asked.result.working} />
          </section>
        )}
      </div>
    </>
  );
}

const Rules = ({ about }: { about: AboutTheGame }) => (
  <div class="folds">
    {about.house_rules.length > 0 && (
      <Fold title="Your house rules">
        <Sentences of={about.house_rules} />
      </Fold>
    )}
    {about.subjects.map(({ name, rules, lists_rounds }) => (
      <Fold key={name} title={name}>
        {rules.map(({ full, is_house }) => (
          <p key={plain(full)}>
            {is_house && <span class="badge">house rule</span>} <Words of={full} />
          </p>
        ))}
        {lists_rounds && (
          <ol class="numbered">
            {about.rounds.map(({ number, label }) => (
              <li key={number}>{label}</li>
            ))}
          </ol>
        )}
      </Fold>
    ))}
  </div>
);

/** It starts from the round and the rules of the game on the score pad. */
export function Ask() {
  const [current, memory] = [useCurrentGame(), useMemory()];
  const [name, setName] = useState(current?.pad.game ?? memory.game);
  const [all, game] = useGames(name);
  const [round, setRound] = useState((current && roundInPlay(current)?.number) ?? 1);
  const [view, setView] = useState<"cards" | "rules">("cards");
  const own = current && current.pad.game === game?.name ? current.pad : null;
  const table = game && {
    game: game.name,
    players: own?.players.length,
    house: own?.house ?? memory.houses[game.name],
  };
  const asked = useCall("about", table ? { table } : null);
  const about = asked.isWaiting ? undefined : asked.result;
  return (
    <Page title="Ask the referee" kind="compact">
      <OneOf
        label="Ask about"
        look="tabs"
        options={[
          ["cards", "Some cards"],
          ["rules", "The rules"],
        ]}
        chosen={view}
        onChoose={setView}
      />
      <div class="buttons even">
        <select
          aria-label="Game"
          value={game?.name}
          onChange={(event) => {
            setName(event.currentTarget.value);
            setRound(1);
          }}
        >
          {all.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        {view === "cards" && (
          <select
            aria-label="Round"
            value={round}
            onChange={(event) => setRound(Number(event.currentTarget.value))}
          >
            {about?.rounds.map(({ number, label }) => (
              <option key={number} value={number}>
                {`${number}: ${label}`}
              </option>
            ))}
          </select>
        )}
      </div>
      <Awaited asked={{ ...asked, isWaiting: asked.isWaiting || !game }} />
      {table &&
        about &&
        (view === "cards" ? <Dispute table={table} about={about} round={round} /> : <Rules about={about} />)}
    </Page>
  );
}
