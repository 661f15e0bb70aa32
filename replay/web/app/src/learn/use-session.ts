import { useEffect, useRef, useState } from "preact/hooks";
import type { Calls, SessionStep } from "../calls";
import { call } from "../engine/client";
import type { Asked } from "../engine/use-call";
import { warn, wordsOf } from "../notices";

type Driving = Calls["drive"]["arguments"];
export type Command = NonNullable<Driving["command"]>;

interface Host {
  /** `null` while there is nothing to open. */
  from: Omit<Driving, "command"> | null;
  /** Stores a turn before it is drawn. It may give another text to go on from, such as a second tab's. */
  store?: (turn: SessionStep, before: string) => Promise<string | undefined>;
}

export interface Driven extends Asked<SessionStep> {
  send: (command: Command) => void;
}

/** Drives one session. A command that comes while another is under way is a double tap, and is dropped. */
export function useSession(
  { from, store }: Host,
  onTurn?: (turn: SessionStep, command: Command | null) => void,
): Driven {
  const [shown, setShown] = useState<Asked<SessionStep>>({ isWaiting: true });
  const now = useRef({ saved: "", isBusy: false, isOpen: true }).current;
  const drive = async (command: Command | null): Promise<void> => {
    if (!from) return;
    const turn = await call("drive", { ...from, saved: now.saved, command });
    const other = await store?.(turn, now.saved);
    now.saved = other ?? turn.saved;
    if (other !== undefined) return drive(null);
    if (!now.isOpen) return;
    onTurn?.(turn, command);
    setShown({ result: turn, isWaiting: false });
  };
  const send = async (command: Command | null) => {
    if (now.isBusy) return;
    now.isBusy = true;
    await drive(command).catch((error) =>
      command ? warn(error) : setShown({ failure: wordsOf(error), isWaiting: false }),
    );
    now.isBusy = false;
  };
  useEffect(() => {
    now.saved = from?.saved ?? "";
    now.isOpen = true;
    send(null);
    return () => {
      now.isOpen = false;
    };
  }, [from === null]);
  return { ...shown, send };
}
