// The game that is being edited. Its errors and its balance follow from its text.
import { batch, computed, signal } from "@preact/signals";
import type { Merged, Sample, Text } from "../../generated/engine";
import { NO_FLAGS, show } from "../battle/state";
import { fileLane, inTurn, open, tell } from "../lib/files";
import { add, addAnew, alone, edit, edited, named, originals, usualGame } from "../lib/library";
import { go } from "../lib/screen";
import { aText, own } from "../lib/stored";
import { Lane } from "../worker/lane";
import { Query, TYPING_PAUSE } from "../worker/query";

export const gameName = own("designed-game", aText("classic"));
export const policy = own("design-policy", aText("strong"));
export const battles = own("design-battles", aText("100"));

export const original = computed(() => named(originals.value, gameName.value) ?? usualGame.value);
export const draft = computed(() => edited(original.value));
const after = computed(() => alone(draft.value));

export const inspection = new Query("inspect", new Lane("patient"), after, TYPING_PAUSE);
export const balance = new Query(
  "balance",
  new Lane("eager"),
  computed(() => {
    if (!inspection.current.value?.loads) return undefined;
    const before = alone(original.value);
    return { before, after: after.value, policy: policy.value, battles: battles.value };
  }),
);

export interface Drop extends Merged {
  files: string[];
  /** The text that it was worked into. */
  before: string;
}

/** What the last drop made, which stands for as long as its text does. */
export const lastDrop = signal<Drop | undefined>(undefined);

export const take = inTurn(async (files: File[]) => {
  const opened = await open(files, draft.value, true);
  if (!opened) return;
  const [first, ...others] = opened.data.map(add);
  if (first) gameName.value = first.name;
  for (const { name } of others) tell(`${name} is open too: choose it under “Game”`);
  if (opened.patches.length > 0) await workIn(original.value, opened.patches);
});

async function workIn(game: Text, patches: Text[]): Promise<void> {
  const data = edited(game);
  const merged = await fileLane.call("merge", { original: game, game: { data, patches } });
  if (!merged) return;
  // What was typed in the meantime must not be written over.
  if (edited(game).text !== data.text) return workIn(game, patches);
  batch(() => {
    const target = merged.original.text === game.text ? game : addAnew(merged.original);
    const [files, before] = [patches.map((it) => it.name), edited(target).text];
    lastDrop.value = { ...merged, original: target, files, before };
    gameName.value = target.name;
    edit(target, merged.text);
  });
}

export function watch(player: string, enemy: string, sample: Sample): void {
  if (!balance.latest.value || balance.latest.value.isEarly) return;
  const { before, after, policy } = balance.latest.value.request;
  const { terrain, seed, battle, unchanged, unsolved } = sample;
  const played = unsolved ? "strong" : policy;
  const flags = {
    ...NO_FLAGS,
    player,
    enemy,
    terrain,
    seed,
    battle,
    policy: played,
    enemyPolicy: played,
  };
  show({ subject: { kind: "seed", game: unchanged ? before : after, flags } });
  go("battle");
}
