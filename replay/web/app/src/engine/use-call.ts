import { useEffect, useState } from "preact/hooks";
import { useCell } from "../cell";
import { wordsOf } from "../notices";
import { type Arguments, call, engineState, type Name, type Result } from "./client";

export interface Asked<T> {
  /** The latest, which is of earlier arguments while `isWaiting`. */
  result?: T;
  failure?: string;
  isWaiting: boolean;
}

/** Asks the engine whenever the arguments change. `null` asks nothing. */
export function useCall<N extends Name>(name: N, given: Arguments<N> | null): Asked<Result<N>> {
  const key = given && JSON.stringify(given);
  const isBroken = useCell(engineState).is === "broken";
  const [last, setLast] = useState<{ key: string; result?: Result<N>; failure?: string }>();
  useEffect(() => {
    let isWanted = given !== null && !isBroken;
    if (given && key && isWanted) {
      call(name, given).then(
        (result) => isWanted && setLast({ key, result }),
        (error) => isWanted && setLast({ key, failure: wordsOf(error) }),
      );
    }
    return () => {
      isWanted = false;
    };
  }, [key, isBroken]);
  return key ? { ...last, isWaiting: last?.key !== key } : { isWaiting: false };
}
