// The address after `#` names the screen, so the app works under any path of any static host.
import { Cell } from "./cell";

const parts = () => location.hash.replace(/^#\/?/, "").split("/");

export const route = new Cell(parts());

addEventListener("hashchange", () => {
  route.set(parts());
  scrollTo(0, 0);
});

export const href = (...path: string[]) => `#/${path.join("/")}`;

export function go(...path: string[]): void {
  location.hash = href(...path);
}

/** For a screen that Back should not return to. */
export function goInstead(...path: string[]): void {
  location.replace(href(...path));
}
