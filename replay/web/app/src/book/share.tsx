import { useState } from "preact/hooks";
import { shareFile, shareText } from "../device";
import { useCall } from "../engine/use-call";
import { Button } from "../parts/controls";
import { Dialog } from "../parts/dialog";
import { Awaited } from "../parts/page";
import { href } from "../route";
import type { Game } from "../store/database";

export function ShareDialog({ game, onClose }: { game: Game; onClose: () => void }) {
  const asked = useCall("share", { log: game.log });
  const [toCopy, setToCopy] = useState("");
  const send = async (text: string) => (await shareText(text)) || setToCopy(text);
  const name = `${game.pad.game}-${game.pad.date ?? "game"}`.replace(/[^\w-]/g, "-");
  const shared = asked.result;
  return (
    <Dialog title="Share" onClose={onClose}>
      <Awaited asked={asked} />
      {shared && (
        <>
          <p class="panel as-typed">{shared.text}</p>
          <Button kind="main wide" onClick={() => send(shared.text)}>
            Send the result
          </Button>
          <Button onClick={() => send(new URL(href("link", shared.fragment), location.href).href)}>
            Send a link to its replay
          </Button>
          {toCopy && (
            <label class="field">
              Copy this
              <textarea readOnly rows={4} value={toCopy} onFocus={(event) => event.currentTarget.select()} />
            </label>
          )}
          <div class="buttons even">
            <Button onClick={() => shareFile(`${name}.txt`, game.log)}>Whole game (.txt)</Button>
            <Button onClick={() => shareFile(`${name}.csv`, shared.csv)}>Sheet (.csv)</Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
