import type { ComponentChildren } from "preact";
import type { GameOnOffer } from "../calls";
import { cardName } from "../drawing/cards.js";
import { useCall } from "../engine/use-call";
import { Card } from "./words";

interface ButtonProps {
  kind?: "main" | "quiet" | "danger" | "row" | "main wide";
  onClick: () => void;
  disabled?: boolean;
  children: ComponentChildren;
}

export const Button = ({ kind, children, ...rest }: ButtonProps) => (
  <button type="button" class={`button ${kind ?? ""}`} {...rest}>
    {children}
  </button>
);

interface OneOfProps<T> {
  label: string;
  /** `tabs` switch a view, so their label is only read out. */
  look?: "chips" | "tabs";
  options: [T, ComponentChildren][];
  chosen: T | null | undefined;
  onChoose: (value: T) => void;
}

export function OneOf<T extends string | number>({
  label,
  look = "chips",
  options,
  chosen,
  onChoose,
}: OneOfProps<T>) {
  return (
    <fieldset class={`one-of ${look === "tabs" ? "segments" : look}`}>
      <legend class={look === "tabs" ? "unseen" : undefined}>{label}</legend>
      <div>
        {options.map(([value, words]) => (
          <button type="button" key={value} aria-pressed={value === chosen} onClick={() => onChoose(value)}>
            {words}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

/** The games, and of them the one that is named, or else the first. */
export function useGames(name: string | null): [GameOnOffer[], GameOnOffer | undefined] {
  const games = useCall("games", {}).result ?? [];
  return [games, games.find((game) => game.name === name) ?? games[0]];
}

interface GameProps {
  label?: string;
  games: GameOnOffer[];
  chosen: string | null | undefined;
  onChoose: (name: string) => void;
}

export function GameChoice({ label = "Which game?", games, chosen, onChoose }: GameProps) {
  const others = games.filter((game) => !game.is_main);
  const shown = games.filter((game) => game.is_main || game.name === chosen);
  return (
    <div class="game-choice">
      <OneOf label={label} options={shown.map((game) => [game.name, game.title])} {...{ chosen, onChoose }} />
      {others.length > 0 && (
        <select aria-label="Another game" value="" onChange={(event) => onChoose(event.currentTarget.value)}>
          <option value="" disabled>
            Another game…
          </option>
          {others.map((game) => (
            <option key={game.name} value={game.name}>
              {game.title}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

interface CardsProps {
  label: string;
  codes: string[];
  wildRanks: string[];
  /** Stands before each card's name, for a screen reader. */
  verb?: string;
  kind: "keys" | "picked";
  onTap: (code: string, at: number) => void;
}

/** Cards to be tapped. */
export const CardButtons = ({ label, codes, wildRanks, verb = "", kind, onTap }: CardsProps) => (
  <fieldset class={`card-buttons ${kind}`} aria-label={label}>
    {codes.map((code, at) => (
      <button
        type="button"
        key={`${at} ${code}`}
        aria-label={`${verb} ${cardName(code)}`.trim()}
        onClick={() => onTap(code, at)}
      >
        <Card code={code} isWild={code === "JK" || wildRanks.includes(code.replace(/[shdct]$/, ""))} />
      </button>
    ))}
  </fieldset>
);

export function FileButton({
  children,
  onFile,
}: {
  children: ComponentChildren;
  onFile: (file: File) => void;
}) {
  return (
    <label class="button">
      {children}
      <input
        class="unseen"
        type="file"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
