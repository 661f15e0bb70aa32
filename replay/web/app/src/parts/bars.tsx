import { useCell } from "../cell";
import { engineState, startEngine } from "../engine/client";
import { notice } from "../notices";
import { IconButton } from "./icon";

export function NoticeBar() {
  const said = useCell(notice);
  const dismiss = () => notice.set(null);
  return (
    <div role={said?.isFailure ? "alert" : "status"}>
      {said && (
        <div class={said.isFailure ? "notice failure" : "notice"}>
          <p>{said.text}</p>
          {said.action && (
            <button
              type="button"
              onClick={() => {
                dismiss();
                said.action?.act();
              }}
            >
              {said.action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}

export function EngineBar() {
  const state = useCell(engineState);
  if (state.is === "ready") return null;
  if (state.is === "broken") {
    return (
      <div class="notice failure" role="alert">
        <p>
          The referee could not be loaded: {state.cause}. Scores that you enter are kept, and added up later.
        </p>
        <button type="button" onClick={() => startEngine().catch(() => {})}>
          Try again
        </button>
      </div>
    );
  }
  const isFetching = state.share !== null && state.share < 1;
  return (
    <div class="loading">
      <label for="loading">{isFetching ? "Fetching the referee, once only…" : "Starting the referee…"}</label>
      {isFetching ? (
        <progress id="loading" key="fetch" value={state.share ?? 0} />
      ) : (
        <progress id="loading" />
      )}
    </div>
  );
}
