// What has been given to check. The diagnosis follows from it.
import { batch, computed, effect, signal } from "@preact/signals";
import { dequal } from "dequal";
import type { Bytes, Finding, GameFiles } from "../../generated/engine";
import { show } from "../battle/state";
import { inTurn, open, renewed, tell } from "../lib/files";
import { add, alone, games, isNamedText, named, usualGame } from "../lib/library";
import { go } from "../lib/screen";
import { aList, aText, isText, own } from "../lib/stored";
import { Lane } from "../worker/lane";
import { Query, TYPING_PAUSE } from "../worker/query";

/** A file whose bytes the browser did not keep still has its name, so that it is not forgotten. */
type KeptFile = Pick<Bytes, "name"> & Partial<Bytes>;

const isKeptFile = (value: unknown): value is KeptFile => isText((value as KeptFile | null)?.name);
export const isWhole = (file: KeptFile): file is Bytes => file.bytes instanceof Uint8Array;

export const pasted = own("pasted", { ...aText(""), work: "the pasted log" });
export const gameName = own("checked-game", aText("classic"));
export const files = own("logs", aList(isKeptFile));
export const patches = own("patches", { ...aList(isNamedText), work: "the patches" });
/** They cannot be diagnosed, and wait to be watched. */
export const records = signal<Bytes[]>([]);

export const data = computed(() => named(games.value, gameName.value) ?? usualGame.value);
const game = computed(() => ({ data: data.value, patches: patches.value }));
const logs = computed(() => {
  const typed = { name: "pasted text", bytes: new TextEncoder().encode(pasted.value) };
  return [...files.value.filter(isWhole), ...(pasted.value.trim() ? [typed] : [])];
});

/** The example greets a newcomer, and does not come back to pass for the verdict on their logs. */
export const showsExample = signal(true);
effect(() => {
  if (logs.value.length > 0 || files.value.length > 0) showsExample.value = false;
});

export const inspection = new Query("inspect", new Lane("patient"), game);
export const diagnosis = new Query(
  "diagnose",
  new Lane("eager"),
  computed(() => {
    if (logs.value.length === 0)
      return showsExample.value ? { game: alone(usualGame.value), logs: [] } : undefined;
    return inspection.current.value?.loads ? { game: game.value, logs: logs.value } : undefined;
  }),
  TYPING_PAUSE,
);

export function diagnoseFile(log: Bytes, game: GameFiles): void {
  go("check");
  const isHere = logs.value.some((it) => dequal(it, log));
  if (isHere && game.data.text === data.value.text) return;
  const others = files.value.map(({ name }) => name).filter((name) => name !== log.name);
  if (!isHere && others.length > 0) tell(`${log.name} has taken the place of ${others.join(", ")}`);
  batch(() => {
    gameName.value = (games.value.find((it) => it.text === game.data.text) ?? add(game.data)).name;
    patches.value = game.patches;
    if (!isHere) files.value = [log];
  });
}

export const take = inTurn(async (given: File[], asData: boolean = false) => {
  showsExample.value = false;
  const opened = await open(given, data.value, asData);
  if (!opened) return;
  // A second data file lies on top of the first.
  const [first, ...others] = opened.data;
  batch(() => {
    if (first) gameName.value = add(first).name;
    // A faulty roster was a patch, and the mended one is a game.
    const kept = patches.value.filter(({ name }) => name !== first?.name);
    patches.value = renewed(kept, [...others, ...opened.patches]);
    files.value = renewed<KeptFile>(files.value, opened.logs);
    records.value = renewed([], opened.records);
  });
  if (opened.records[0] && given.length === 1) watchRecord(opened.records[0]);
});

export function watchRecord(file: Bytes): void {
  show({ subject: { kind: "file", game: game.value, file, line: 0 } });
  go("battle");
}

/** Shows a finding's line, or else the first battle, as the program played it. */
export function watch(finding?: Finding): void {
  const found = diagnosis.current.value;
  const all = found?.example ? [found.example] : logs.value;
  const file = all.find(({ name }) => name === finding?.place?.file) ?? all[0];
  if (!found || !file) return;
  const line = finding?.place?.line ?? 0;
  show({ subject: { kind: "file", game: found.game, file, line } }, finding);
  go("battle");
}
