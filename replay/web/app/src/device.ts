// What a phone can do for the app. Each part is missing somewhere, and most are without a secure context.
import { useEffect } from "preact/hooks";
import { Cell } from "./cell";
import { tell } from "./notices";

interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

export const installOffer = new Cell<InstallOffer | null>(null);
export const isInstalled = matchMedia("(display-mode: standalone)").matches;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installOffer.set(event as InstallOffer);
});

/** Whether the files come from the device, and not from the network. */
export const isOnTheDevice = () => Boolean(navigator.serviceWorker?.controller);

export function keepOnTheDevice(): void {
  navigator.serviceWorker
    ?.register("./sw.js")
    .catch(() => tell("upcard could not be stored for use offline."));
}

export function askToKeepStorage(): void {
  navigator.storage?.persist?.().catch(() => {});
}

export function useScreenKeptOn(isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted || !navigator.wakeLock) return;
    let held: Promise<WakeLockSentinel | undefined> | undefined;
    const hold = () => {
      if (document.visibilityState === "visible") held = navigator.wakeLock.request().catch(() => undefined);
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      held?.then((lock) => lock?.release());
    };
  }, [isWanted]);
}

/** Says whether the phone's share sheet dealt with it. It did so too if it was closed. */
async function isOffered(data: ShareData): Promise<boolean | null> {
  if (!navigator.canShare?.(data)) return false;
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError" ? null : false;
  }
}

/** Says whether it was shared, copied, or thought better of. */
export async function shareText(text: string): Promise<boolean> {
  if ((await isOffered({ text })) !== false) return true;
  try {
    await navigator.clipboard.writeText(text);
    tell("Copied. Paste it into a message.");
    return true;
  } catch {
    return false;
  }
}

/** Phones share only a few types of file, and JSON is not one. Says whether it was handed over. */
export async function shareFile(name: `${string}.${"txt" | "csv"}`, text: string): Promise<boolean> {
  const file = new File([text], name, { type: name.endsWith(".csv") ? "text/csv" : "text/plain" });
  const offered = matchMedia("(pointer: coarse)").matches && (await isOffered({ files: [file] }));
  if (offered !== false) return offered === true;
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return true;
}

const MOST_MEGABYTES = 5;

/** A file as the engine takes it. */
export async function recordOf(file: File): Promise<{ name: string; data: string }> {
  if (file.size > MOST_MEGABYTES * 1_000_000) {
    throw new Error(
      `${file.name} is larger than ${MOST_MEGABYTES} MB, which is too much to read on a phone.`,
    );
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192)
    binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return { name: file.name, data: btoa(binary) };
}
