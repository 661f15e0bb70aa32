import { render } from "preact";
import "./drawing/colours.css";
import "./drawing/cards.css";
import "./drawing/table.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/parts.css";
import "./styles/sheet.css";
import "./styles/score.css";
import "./styles/pages.css";
import "./styles/sessions.css";
import { App } from "./app";
import { keepOnTheDevice } from "./device";
import { engineState, startEngine } from "./engine/client";
import { warn } from "./notices";
import { load } from "./store/database";
import { workOffQueues } from "./store/games";

// The service worker comes after the engine, so that it finds the large files in the browser's cache.
engineState.listen(() => {
  if (engineState.get().is !== "ready") return;
  keepOnTheDevice();
  workOffQueues();
});
startEngine().catch(() => {});

load()
  .then(workOffQueues, () =>
    warn("This browser does not let upcard store anything, so it cannot keep a score."),
  )
  .then(() => render(<App />, document.getElementById("app") as HTMLElement));
