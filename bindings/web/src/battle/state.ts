// The battle on show, and where in it we are.
import { batch, computed, effect, signal } from "@preact/signals";
import type {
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
import { prefersStillness, screen } from "../lib/screen";
import { Lane } from "../worker/lane";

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
}

export const lane = new Lane("eager");
export const hintLane = new Lane("patient");

/** What the set-up form holds, which is what was last asked for, even if that was refused. */
export const form = signal<{ game: GameFiles; flags: Flags } | undefined>(undefined);
export const showing = signal<Showing | undefined>(undefined);
export const play = signal<{ takeover: Takeover; played: Played } | undefined>(undefined);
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

export function show(subject: Subject, finding?: Finding): void {
  if (subject.kind === "seed") form.value = subject;
  isRunning.value = false;
  lane.run("watch", subject, (timeline) =>
    batch(() => {
      showing.value = { subject, timeline, finding };
      play.value = undefined;
      dropHint();
      cursor.value = timeline.focus;
      isRunning.value = !finding && !prefersStillness();
    }),
  );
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
    playOn({ from: earlier.from, side, opponent, actions });
  } else playOn({ from: cursor.value, side, opponent, actions: [] });
}

export function choose(action: string): void {
  const takeover = play.value?.takeover;
  if (takeover && !lane.isBusy) playOn({ ...takeover, actions: [...takeover.actions, action] });
}

export function handBack(): void {
  lane.clear();
  batch(() => {
    seek(play.value?.takeover.from ?? 0);
    play.value = undefined;
    dropHint();
  });
}

function playOn(takeover: Takeover): void {
  if (!showing.value) return;
  lane.run("play", { subject: showing.value.subject, takeover }, (played) =>
    batch(() => {
      play.value = { takeover: { ...takeover, actions: played.actions }, played };
      dropHint();
      cursor.value = Math.min(cursor.value + 1, frames.value.length - 1);
      isRunning.value = !isAtEnd.value;
    }),
  );
}

export function askHint(): void {
  if (!showing.value || !play.value) return;
  const request = { subject: showing.value.subject, takeover: play.value.takeover };
  hintLane.run("hint", request, (answer) => (hint.value = answer));
}

function dropHint(): void {
  hintLane.clear();
  hint.value = undefined;
}

export function save(form: "log" | "record"): void {
  const subject = showing.value?.subject;
  if (subject && !lane.isBusy)
    lane.run("save", { subject, takeover: play.value?.takeover, form }, download);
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
