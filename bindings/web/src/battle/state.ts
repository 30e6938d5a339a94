// The battle on show, and where in it we are.
import { batch, computed, effect, signal } from "@preact/signals";
import type {
  Choice,
  Finding,
  Flags,
  GameFiles,
  Hint,
  Played,
  Subject,
  Takeover,
  Timeline,
} from "../../generated/engine";
import { download } from "../lib/files";
import { alone, usualGame } from "../lib/library";
import { prefersStillness, screen } from "../lib/screen";
import { Lane } from "../worker/lane";
import { lastViewed, saveGame, type Viewing } from "./viewing";

export const NO_FLAGS: Flags = {
  seed: "",
  battle: "",
  player: "",
  enemy: "",
  terrain: "",
  teamSize: "",
  items: "",
  enemyItems: "",
  maxTurns: "",
  policy: "random",
  enemyPolicy: "random",
};

export interface Showing {
  subject: Subject;
  timeline: Timeline;
  /** What led here from the Check screen. */
  finding?: Finding;
  play?: Playing;
}

interface Playing {
  takeover: Takeover;
  played: Played;
}

interface Form {
  game: GameFiles;
  flags: Flags;
}

/** The milliseconds after a move in which another is taken to be a double tap. */
const DOUBLE_TAP = 500;

export const lane = new Lane("eager");
export const hintLane = new Lane("patient");

/** The battle on show. Its address, its link and its downloads all follow from this. */
export const showing = signal<Showing | undefined>(undefined);
export const play = computed(() => showing.value?.play);
export const viewing = computed<Viewing | undefined>(
  () => showing.value && { subject: showing.value.subject, takeover: play.value?.takeover },
);
viewing.subscribe((now) => now && (lastViewed.value = now));

/** What was last typed or asked for, even if that was refused. It says nothing of what is on show. */
export const typedForm = signal<Form | undefined>(undefined);
export const form = computed(
  () => typedForm.value ?? { game: alone(usualGame.value), flags: NO_FLAGS },
);

export const hint = signal<Hint | undefined>(undefined);
export const cursor = signal(0);
export const isRunning = signal(false);
export const speed = signal(1);

export const frames = computed(() => {
  const watched = showing.value?.timeline.frames ?? [];
  if (!play.value) return watched;
  return [...watched.slice(0, play.value.takeover.from + 1), ...play.value.played.frames];
});
export const frame = computed(() => frames.value[cursor.value]);
export const isAtEnd = computed(() => cursor.value >= frames.value.length - 1);

const hasJustMoved = signal(false);
let tapTimer: number | undefined;
export const isAsked = computed(() => isAtEnd.value && !hasJustMoved.value && !lane.isBusy);

export function show({ subject, takeover }: Viewing, finding?: Finding): void {
  if (subject.kind === "seed") typedForm.value = subject;
  isRunning.value = false;
  // For one who comes from another screen, the last battle would pass for the one they asked for.
  if (screen.value !== "battle") showing.value = undefined;
  lane.run("watch", subject, (timeline) => {
    const open = (play?: Playing) =>
      batch(() => {
        replace({ subject, timeline, finding, play });
        cursor.value = play ? frames.value.length - 1 : timeline.focus;
        isRunning.value = !play && !finding && !prefersStillness();
      });
    if (takeover) playOn(subject, takeover, open);
    else open();
  });
}

function replace(next: Showing): void {
  showing.value = next;
  hintLane.clear();
  hint.value = undefined;
}

export function seek(to: number): void {
  batch(() => {
    isRunning.value = false;
    cursor.value = Math.max(0, Math.min(to, frames.value.length - 1));
  });
}

export function runOrPause(): void {
  batch(() => {
    if (!isRunning.value && isAtEnd.value) cursor.value = 0;
    isRunning.value = !isRunning.value;
  });
}

/** Plays on from the frame on show, which may be one of an earlier takeover. */
export function takeOver(side: Takeover["side"], opponent: string): void {
  const earlier = play.value?.takeover;
  isRunning.value = false;
  if (earlier && cursor.value > earlier.from) {
    const actions = earlier.actions.slice(0, frame.value?.step);
    move({ from: earlier.from, side, opponent, actions });
  } else move({ from: cursor.value, side, opponent, actions: [] });
}

export function choose({ action, refusal }: Choice): void {
  const takeover = play.value?.takeover;
  if (!takeover || hasJustMoved.value) return;
  // A choice while the answer is still on show skips to the next question.
  if (isRunning.value) return seek(Infinity);
  if (isAsked.value && !refusal)
    move({ ...takeover, actions: [...takeover.actions, action] }, keep);
}

function keep(subject: Subject, takeover: Takeover): void {
  const last = frames.value.at(-1);
  if (!last) return;
  const fighters = `${last.player.fighter.name} against ${last.enemy.fighter.name}`;
  saveGame({ subject, takeover, title: `${fighters}, turn ${last.turn}` });
}

function move(takeover: Takeover, then?: typeof keep): void {
  const from = showing.value;
  if (!from) return;
  hasJustMoved.value = true;
  clearTimeout(tapTimer);
  tapTimer = setTimeout(() => (hasJustMoved.value = false), DOUBLE_TAP);
  playOn(from.subject, takeover, (play) =>
    batch(() => {
      replace({ ...from, play });
      cursor.value = Math.min(cursor.value + 1, frames.value.length - 1);
      isRunning.value = !isAtEnd.value;
      then?.(from.subject, play.takeover);
    }),
  );
}

function playOn(subject: Subject, takeover: Takeover, then: (play: Playing) => void): void {
  lane.run("play", { subject, takeover }, (played) =>
    then({ takeover: { ...takeover, actions: played.actions }, played }),
  );
}

export function handBack(): void {
  lane.clear();
  batch(() => {
    seek(play.value?.takeover.from ?? 0);
    if (showing.value) replace({ ...showing.value, play: undefined });
  });
}

export function askHint(): void {
  if (!showing.value || !play.value || !isAsked.value || hintLane.isBusy) return;
  const request = { subject: showing.value.subject, takeover: play.value.takeover };
  hintLane.run("hint", request, (answer) => (hint.value = answer));
}

export function save(form: "log" | "record"): void {
  if (viewing.value && !lane.isBusy) lane.run("save", { ...viewing.value, form }, download);
}

/** The milliseconds for which an action is on show, at the usual speed. */
export const BEAT = 1100;

effect(() => {
  if (!isRunning.value || screen.value !== "battle") return;
  if (isAtEnd.value) return void (isRunning.value = false);
  const beats = Math.max(1, frame.value?.beats.length ?? 0);
  const timer = setTimeout(() => cursor.value++, (beats * BEAT) / speed.value);
  return () => clearTimeout(timer);
});
