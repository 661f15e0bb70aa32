import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Asked } from "../engine/use-call";
import { Icon } from "./icon";

interface Props {
  title: string;
  back?: string;
  tools?: ComponentChildren;
  kind?: string;
  children: ComponentChildren;
}

export function Page({ title, back, tools, kind = "", children }: Props) {
  useEffect(() => {
    document.title = `${title} · upcard`;
  }, [title]);
  return (
    <>
      <header class="top">
        {back && (
          <a class="round" href={back} aria-label="Back">
            <Icon name="back" />
          </a>
        )}
        <h1>{title}</h1>
        {tools}
      </header>
      <main class={kind}>{children}</main>
    </>
  );
}

/** Stands in for an answer of the engine that has not come. */
export function Awaited({ asked, doing = "One moment…" }: { asked: Asked<unknown>; doing?: string }) {
  if (asked.failure && !asked.isWaiting) {
    return (
      <p class="callout error" role="alert">
        {asked.failure}
      </p>
    );
  }
  return asked.isWaiting && !asked.result ? <p class="waiting">{doing}</p> : null;
}

export const Fold = ({ title, children }: { title: ComponentChildren; children: ComponentChildren }) => (
  <details class="fold">
    <summary>{title}</summary>
    <div class="stack">{children}</div>
  </details>
);
