import { computed, signal } from "@preact/signals";
import type {
  Bytes,
  CheckRequest,
  Diagnosis,
  Finding,
  GameFiles,
  Text,
} from "../../generated/engine";
import { show } from "../battle/state";
import { open, renewed } from "../lib/files";
import { add, alone, games, named, usualGame } from "../lib/library";
import { go } from "../lib/screen";
import { isText, stored } from "../lib/stored";
import { Lane } from "../worker/lane";

export const PATCH_NAME = "program.patch";

export const lane = new Lane("eager");
export const pasted = stored("pasted", "", isText);
export const gameName = stored("checked-game", "classic", isText);
export const files = signal<Bytes[]>([]);
export const patches = signal<Text[]>([]);
export const outcome = signal<{ request: CheckRequest; diagnosis: Diagnosis } | undefined>(
  undefined,
);

export const data = computed(() => named(games.value, gameName.value) ?? usualGame.value);

/** Diagnoses what has been given, or with nothing given an example. */
export function diagnose(): void {
  const typed = { name: "pasted text", bytes: new TextEncoder().encode(pasted.value) };
  const logs = pasted.value.trim() ? [...files.value, typed] : files.value;
  const base = logs.length > 0 ? data.value : usualGame.value;
  if (!base) return;
  const request = { game: { ...alone(base), patches: logs.length > 0 ? patches.value : [] }, logs };
  outcome.value = undefined;
  lane.run("diagnose", request, (diagnosis) => (outcome.value = { request, diagnosis }));
}

export function diagnoseFile(log: Bytes, game: GameFiles): void {
  gameName.value = (games.value.find(({ text }) => text === game.data.text) ?? add(game.data)).name;
  [files.value, patches.value] = [[log], game.patches];
  diagnose();
  go("check");
}

export async function take(given: File[], asData: boolean): Promise<void> {
  outcome.value = undefined;
  const opened = await open(lane, given, data.value, asData);
  if (!opened) return;
  // A second data file lies on top of the first.
  const [first, ...others] = opened.data;
  if (first) gameName.value = add(first).name;
  // A faulty roster was a patch, and the mended one is a game.
  const kept = patches.value.filter(({ name }) => name !== first?.name);
  patches.value = renewed(kept, [...others, ...opened.patches]);
  files.value = renewed(files.value, opened.logs);
  const [record] = opened.records;
  if (record && opened.logs.length === 0 && data.value) {
    show({ kind: "file", game: alone(data.value), file: record, line: 0 });
    go("battle");
  } else diagnose();
}

/** Shows a finding's line, or else the first battle, as the program played it. */
export function watch(finding?: Finding): void {
  if (!outcome.value) return;
  const { request, diagnosis } = outcome.value;
  const logs = diagnosis.example ? [diagnosis.example] : request.logs;
  const file = logs.find(({ name }) => name === finding?.place?.file) ?? logs[0];
  const found = diagnosis.patch ? [{ name: PATCH_NAME, text: diagnosis.patch }] : [];
  const game = { ...request.game, patches: [...request.game.patches, ...found] };
  if (file) show({ kind: "file", game, file, line: finding?.place?.line ?? 0 }, finding);
  go("battle");
}
