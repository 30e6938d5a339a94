// What it takes to bring a battle back: its subject, and what has been played on from it.
import { dequal } from "dequal";
import type { Subject, Takeover } from "../../generated/engine";
import { aList, isText, own } from "../lib/stored";

export interface Viewing {
  subject: Subject;
  takeover?: Takeover;
}

export interface SavedGame extends Required<Viewing> {
  title: string;
}

const MOST_SAVED = 8;

function isViewing(value: unknown): value is Viewing {
  const { subject } = (value ?? {}) as Partial<Viewing>;
  return subject?.kind === "seed" || subject?.file?.bytes instanceof Uint8Array;
}

const isSavedGame = (value: unknown): value is SavedGame =>
  isViewing(value) && !!value.takeover && "title" in value && isText(value.title);

export const lastViewed = own<Viewing | undefined>("viewed", {
  first: undefined,
  read: (kept) => (isViewing(kept) ? kept : undefined),
});

/** The games in which the user has made a move, the latest first. */
export const savedGames = own("played", {
  ...aList(isSavedGame),
  work: "the games that you played",
});

/** Whether `later` is that very game, or has gone on from it. */
export function leadsTo({ subject, takeover }: Required<Viewing>, later: Viewing): boolean {
  return (
    takeover.from === later.takeover?.from &&
    dequal(takeover.actions, later.takeover.actions.slice(0, takeover.actions.length)) &&
    dequal(subject, later.subject)
  );
}

export function saveGame(game: SavedGame): void {
  const others = savedGames.value.filter((it) => !leadsTo(it, game));
  if (others.some((it) => leadsTo(game, it))) return;
  savedGames.value = [game, ...others].slice(0, MOST_SAVED);
}
