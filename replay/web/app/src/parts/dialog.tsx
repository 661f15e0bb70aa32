import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { NoticeBar } from "./bars";
import { IconButton } from "./icon";

interface Props {
  title: string;
  about?: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A sheet that rises from the bottom. It is open for as long as it is drawn. */
export function Dialog({ title, about, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opened = dialog.current;
    opened?.showModal();
    opened?.focus();
    return () => opened?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose} tabIndex={-1}>
      <div class="dialog-top">
        <div aria-live="polite">
          <h2 id={id}>{title}</h2>
          {about && <p class="soft">{about}</p>}
        </div>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      <NoticeBar />
      <div class="stack">{children}</div>
    </dialog>
  );
}
