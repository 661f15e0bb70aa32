import { useState } from "preact/hooks";
import { useCell } from "../cell";
import { call } from "../engine/client";
import { warn } from "../notices";
import { Button, GameChoice, useGames } from "../parts/controls";
import { HouseButton } from "../parts/house";
import { Names } from "../parts/names";
import { Page } from "../parts/page";
import { InstallAdvice } from "../parts/safety";
import { goInstead, href } from "../route";
import { games } from "../store/database";
import { add, useCurrentGame } from "../store/games";
import { type House, remember, rememberHouse, useMemory } from "../store/memory";

let isStarting = false;

export async function startGame(game: string, players: string[], house: House): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  try {
    const current = await add(await call("start", { game, players, house }));
    await remember({ current, game, players });
    goInstead("score");
  } catch (error) {
    warn(error);
  } finally {
    isStarting = false;
  }
}

/** Those who have played on this device, the latest first. */
export function useKnownPlayers(): string[] {
  const scored = [...useCell(games).values()].filter((game) => game.kind === "scored" && !game.deleted);
  return [...new Set(scored.sort((a, b) => b.changed - a.changed).flatMap((game) => game.pad.players))];
}

export function NewGame() {
  const memory = useMemory();
  const [all, game] = useGames(memory.game);
  const [players, setPlayers] = useState(memory.players);
  const [typed, setTyped] = useState("");
  const seated = [...new Set([...players, ...typed.split(",").map((name) => name.trim())])].filter(Boolean);
  const house = memory.houses[game?.name ?? ""] ?? [];
  return (
    <Page title="New game" back={useCurrentGame() && href("score")}>
      {game && <GameChoice games={all} chosen={game.name} onChoose={(name) => remember({ game: name })} />}
      <Names names={players} known={useKnownPlayers()} onChange={setPlayers} onTyping={setTyped} />
      {game && (
        <HouseButton
          game={game.name}
          players={null}
          house={house}
          onDone={(own) => rememberHouse(game.name, own)}
        />
      )}
      <Button kind="main wide" disabled={!game} onClick={() => game && startGame(game.name, seated, house)}>
        Start the game
      </Button>
      <InstallAdvice />
    </Page>
  );
}
