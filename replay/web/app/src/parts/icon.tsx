/** Strokes in a box of 24 by 24. */
const STROKES = {
  score: "M6 3h12a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM9 8h6M9 12h6M9 16h3",
  ask: "M12 3a9 9 0 1 1 0 18 9 9 0 0 1 0-18zM9.3 9.5a2.7 2.7 0 1 1 4 2.4c-.9.5-1.3 1-1.3 1.9M12 17v.1",
  check: "M12 3l7 3v5c0 5-3 8.5-7 10-4-1.5-7-5-7-10V6zM8.8 12l2.2 2.3 4.3-4.6",
  learn: "M12 4l10 5-10 5L2 9zM6 11.5V16c3 3 9 3 12 0v-4.5",
  book: "M12 6.5C10 4.5 6 4.5 3 5v13c3-.5 7-.5 9 1.5 2-2 6-2 9-1.5V5c-3-.5-7-.5-9 1.5zm0 0v13",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  earlier: "M17 5l-7 7 7 7M6 5v14",
  later: "M7 5l7 7-7 7M18 5v14",
  up: "M5 15l7-7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  undo: "M9 5L4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11",
  menu: "M4 7h16M4 12h16M4 17h16",
  rub: "M9 5h11a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  crown: "M4.5 18L3 8l5.5 4L12 5l3.5 7L21 8l-1.5 10z",
};

export type IconName = keyof typeof STROKES;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={STROKES[name]} />
  </svg>
);

interface Props {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}

export const IconButton = ({ icon, label, ...rest }: Props) => (
  <button type="button" class="round" aria-label={label} title={label} {...rest}>
    <Icon name={icon} />
  </button>
);
