import { signal } from "@preact/signals";

export const SCREENS = ["check", "battle", "design"] as const;
export type Screen = (typeof SCREENS)[number];

export function screenOf(hash: string): Screen {
  return SCREENS.find((name) => name === hash.slice(1).split("?")[0]) ?? "battle";
}

export const screen = signal(screenOf(location.hash));

/** Goes to a screen as a link would, and takes the keyboard along. */
export function go(to: Screen): void {
  if (screen.value !== to) history.pushState(null, "", `#${to}`);
  screen.value = to;
  scrollTo(0, 0);
  focusScreen();
}

/** For a button that is about to go, with which the keyboard would be lost. */
export const focusScreen = () => document.querySelector("main")?.focus({ preventScroll: true });

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
