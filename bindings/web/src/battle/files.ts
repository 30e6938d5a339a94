// Files that are opened on the Battle screen.
import { signal } from "@preact/signals";
import type { Bytes, GameFiles } from "../../generated/engine";
import { data as checkedData } from "../check/state";
import { fileLane, fileNotices, inTurn, ofPatches, open, renewed, tell } from "../lib/files";
import { add, alone, games } from "../lib/library";
import { form, lane, NO_FLAGS, show, showing } from "./state";

export interface OpenFile {
  file: Bytes;
  /** The games that it may be of, the likeliest first. */
  games: GameFiles[];
}

/** The logs and records that came together. */
export const openFiles = signal<OpenFile[]>([]);

export function showFile({ file, games }: OpenFile): void {
  const showWith = (game: GameFiles) => show({ subject: { kind: "file", game, file, line: 0 } });
  if (games[0] && games.length === 1) showWith(games[0]);
  else lane.run("recognise", { log: file, games }, showWith);
}

/** A log is read with the data that came with it, or else with the game that it fits best. */
export const take = inTurn(async (given: File[]) => {
  const subject = showing.value?.subject;
  const inUse = (subject ?? form.value).game;
  const opened = await open(given, inUse.data);
  if (!opened) return;
  const [data, ...others] = opened.data;
  const patches = [...others, ...opened.patches];
  const patched = (it: GameFiles) => ({ ...it, patches: renewed(it.patches, patches) });
  const game = patched(data ? alone(add(data)) : inUse);
  const known = data ? [] : [checkedData.value, ...games.value].map(alone).map(patched);
  const [first, ...rest] = [
    ...renewed([], opened.logs).map((file) => ({ file, games: [game, ...known] })),
    ...renewed([], opened.records).map((file) => ({ file, games: [game] })),
  ];
  const hasRules = !!data || patches.length > 0;
  const isOfRecord = first ? opened.logs.length === 0 : !data && showing.value?.timeline.isRecord;
  if (hasRules && isOfRecord)
    tell("a record holds its own rules, so the other files do not change it");
  const info = patches.length > 0 && (await fileLane.call("inspect", game));
  if (info && info.loads)
    fileNotices.value = [...fileNotices.value, ...ofPatches(info.notices, patches)];
  if (first) {
    openFiles.value = [first, ...rest];
    showFile(first);
  } else if (hasRules && !isOfRecord) await showUnder(game, !!data);
});

/** The battle on show under other rules. Another game may lack its creatures, and then draws its own. */
async function showUnder(game: GameFiles, isAnotherGame: boolean): Promise<void> {
  const subject = showing.value?.subject;
  if (subject?.kind === "file" && !isAnotherGame) return show({ subject: { ...subject, game } });
  const { flags } = subject?.kind === "seed" ? subject : form.value;
  const same = { kind: "seed", game, flags } as const;
  if (!isAnotherGame || (await lane.call("watch", same))) return show({ subject: same });
  if (lane.status.value.kind !== "refused") return;
  const { seed, policy, enemyPolicy } = flags;
  show({ subject: { ...same, flags: { ...NO_FLAGS, seed, policy, enemyPolicy } } });
}
