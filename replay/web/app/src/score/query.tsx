import type { PlainFault } from "../calls";
import { warn } from "../notices";
import { Button } from "../parts/controls";
import { Dialog } from "../parts/dialog";
import { Allowance } from "../parts/house";
import { FaultWords, plain } from "../parts/words";
import type { Game } from "../store/database";
import { answerQuery } from "../store/games";
import { rememberHouse } from "../store/memory";
import type { Spot } from "./entered";

interface Props {
  game: Game;
  faults: PlainFault[];
  onCorrect: (spot: Spot) => void;
}

const MOST_SHOWN = 3;

/** An entry that cannot be right by the rules. The table has the last word. */
export function QueryDialog({ game, faults, onCorrect }: Props) {
  const edit = game.pending[0]?.edit;
  const allow = (rule: [string, string]) => {
    const house = [...game.pad.house, rule];
    rememberHouse(game.pad.game, house);
    answerQuery(game, { first: { do: "house", house } }).catch(warn);
  };
  const correct = async () => {
    if (edit?.do === "change") onCorrect({ round: edit.round, player: edit.player });
    await answerQuery(game, "drop").catch(warn);
  };
  return (
    <Dialog title="Is that right?" onClose={correct}>
      {faults.slice(0, MOST_SHOWN).map((fault) => (
        <div class="callout warning" role="alert" key={plain(fault.message)}>
          <FaultWords fault={fault} />
        </div>
      ))}
      {faults.length > MOST_SHOWN && <p class="soft">And {faults.length - MOST_SHOWN} more.</p>}
      <Button kind="main wide" onClick={correct}>
        {edit?.do === "change" ? "Correct it" : "Take it back"}
      </Button>
      <Button onClick={() => answerQuery(game, "keep").catch(warn)}>Keep it as it is</Button>
      {edit?.do !== "house" && faults[0] && <Allowance fault={faults[0]} onAllow={allow} />}
    </Dialog>
  );
}
