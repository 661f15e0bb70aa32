import { useRef, useState } from "preact/hooks";
import { IconButton } from "./icon";

export const movedUp = (names: string[], at: number) =>
  names.toSpliced(at - 1, 2, ...names.slice(at - 1, at + 1).reverse());

interface Props {
  names: string[];
  /** Those who have played before. */
  known: string[];
  onChange: (names: string[]) => void;
  /** What is typed and not yet added. */
  onTyping?: (name: string) => void;
}

/** The players of a new game, in the order of their seats. */
export function Names({ names, known, onChange, onTyping }: Props) {
  const [typed, setTyped] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const type = (text: string) => {
    setTyped(text);
    onTyping?.(text.trim());
  };
  const addTyped = (event: Event) => {
    event.preventDefault();
    const added = typed.split(",").map((name) => name.trim());
    onChange([...new Set([...names, ...added.filter(Boolean)])]);
    type("");
    field.current?.focus();
  };
  const others = known.filter((name) => !names.includes(name)).slice(0, 12);
  return (
    <section class="stack tight">
      <h2 class="question">
        Who is playing? <small>Clockwise, from the first dealer.</small>
      </h2>
      {names.length > 0 && (
        <ol class="list">
          {names.map((name, at) => (
            <li key={name}>
              <bdi>{name}</bdi>
              {at > 0 && (
                <IconButton
                  icon="up"
                  label={`Move ${name} up`}
                  onClick={() => onChange(movedUp(names, at))}
                />
              )}
              <IconButton
                icon="close"
                label={`Remove ${name}`}
                onClick={() => onChange(names.toSpliced(at, 1))}
              />
            </li>
          ))}
        </ol>
      )}
      <form class="inline" onSubmit={addTyped}>
        <input
          ref={field}
          aria-label="A player's name"
          placeholder="A player's name"
          autocapitalize="words"
          autocomplete="off"
          maxLength={200}
          value={typed}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Add
        </button>
      </form>
      {others.length > 0 && (
        <div class="chips-to-add">
          {others.map((name) => (
            <button
              type="button"
              key={name}
              aria-label={`Add ${name}`}
              onClick={() => onChange([...names, name])}
            >
              + <bdi>{name}</bdi>
            </button>
          ))}
        </div>
      )}
    </section>
  );
}
