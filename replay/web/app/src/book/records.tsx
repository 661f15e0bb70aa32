import type { BookOfAKind } from "../calls";
import { useCall } from "../engine/use-call";
import { Awaited } from "../parts/page";

const Kind = ({ kind }: { kind: BookOfAKind }) => (
  <section class="stack">
    <div class="banner">
      <div>
        <p>{kind.title}</p>
        <h2>{kind.leaders}</h2>
        <p>{kind.span}</p>
      </div>
    </div>
    <table class="careers">
      <thead>
        <tr>
          {["Player", "Games", "Wins", "Average", "Best"].map((heading) => (
            <th scope="col" key={heading}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {kind.players.map(({ name, games, wins, average, best }) => (
          <tr key={name}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>{games}</td>
            <td class="strong">{wins}</td>
            <td>{average ?? "–"}</td>
            <td>{best ?? "–"}</td>
          </tr>
        ))}
      </tbody>
    </table>
    <ul class="records">
      {kind.records.map(({ heading, number, unit, holders }) => (
        <li class="panel" key={heading}>
          <h3>{heading}</h3>
          <p>
            <b>{number}</b> <small>{unit}</small>
          </p>
          {holders.map(([name, when]) => (
            <p key={name}>
              <bdi class="strong">{name}</bdi> <small>{when}</small>
            </p>
          ))}
        </li>
      ))}
    </ul>
  </section>
);

export function Records({ logs }: { logs: string[] }) {
  const asked = useCall("book", { logs });
  return (
    <>
      <Awaited asked={asked} doing="Adding up…" />
      {asked.result?.kinds.length === 0 && (
        <p class="empty">The standings and records appear once you have scored a game to its end.</p>
      )}
      {asked.result?.kinds.map((kind) => (
        <Kind key={kind.title} kind={kind} />
      ))}
      {asked.result?.doubts.map((doubt) => (
        <p class="callout advice" key={doubt}>
          {doubt}
        </p>
      ))}
    </>
  );
}
