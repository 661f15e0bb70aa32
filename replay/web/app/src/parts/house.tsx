import { useState } from "preact/hooks";
import type { HouseQuestion, PlainFault } from "../calls";
import { useCall } from "../engine/use-call";
import type { House } from "../store/memory";
import { Button, OneOf } from "./controls";
import { Dialog } from "./dialog";
import { Awaited, Fold } from "./page";
import { Sentence, Sentences } from "./words";

interface Props {
  game: string;
  players: number | null;
  house: House;
  onDone: (house: House) => void;
  onClose: () => void;
}

/** The same change as from `before` to `after`, since a tap may come while the last one is being worked out. */
function changedLike(house: House, before: House, after: House): House {
  const isIn = (rules: House) => (rule: House[number]) => rules.some((each) => each.join() === rule.join());
  const kept = house.filter((rule) => isIn(after)(rule) || !isIn(before)(rule));
  return [...kept, ...after.filter((rule) => !isIn(before)(rule) && !isIn(kept)(rule))];
}

/** House rules, as plain questions. */
export function HouseDialog({ game, players, house: before, onDone, onClose }: Props) {
  const [house, setHouse] = useState(before);
  const asked = useCall("house_rules", { table: { game, players, house } });
  const questions = asked.result?.questions ?? [];
  const put = ({ ask, answers }: HouseQuestion) => (
    <OneOf
      key={ask}
      label={ask}
      options={answers.map(({ label, is_usual }, at) => [
        at,
        is_usual ? (
          <>
            {label} <small>usual</small>
          </>
        ) : (
          label
        ),
      ])}
      chosen={answers.findIndex((answer) => answer.is_chosen)}
      onChoose={(at) =>
        setHouse((now) => changedLike(now, asked.result?.house ?? [], answers[at]?.house ?? []))
      }
    />
  );
  return (
    <Dialog title="House rules" about="Change only what your table does otherwise." onClose={onClose}>
      <Awaited asked={asked} />
      {questions.filter((question) => question.is_about_scores).map(put)}
      <Fold title="Rules of play, for settling disputes">
        {questions.filter((question) => !question.is_about_scores).map(put)}
      </Fold>
      {house.length > 0 && (
        <section class="panel stack">
          <h3>At your table</h3>
          <Sentences of={asked.result?.in_words ?? []} />
          <Button onClick={() => setHouse([])}>Go back to the usual rules</Button>
        </section>
      )}
      <div class="pinned">
        <Button kind="main wide" onClick={() => onDone(house)}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}

export function HouseButton(props: Omit<Props, "onClose">) {
  const [isOpen, setOpen] = useState(false);
  const count = props.house.length;
  const onDone = (house: House) => {
    props.onDone(house);
    setOpen(false);
  };
  return (
    <>
      <Button kind="row" onClick={() => setOpen(true)}>
        <b>House rules</b>
        <span class="soft">{count ? `${count} of your own` : "The usual ones"}</span>
      </Button>
      {isOpen && <HouseDialog {...props} onDone={onDone} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Offers the house rule that would allow a fault, if there is one. */
export function Allowance({
  fault,
  onAllow,
}: {
  fault: PlainFault;
  onAllow: (rule: [string, string]) => void;
}) {
  const { rule, rule_in_words } = fault;
  return (
    rule && (
      <Fold title="Do you play it differently?">
        <Sentence of={rule_in_words} />
        <Button onClick={() => onAllow(rule)}>Yes, that is our rule</Button>
      </Fold>
    )
  );
}
