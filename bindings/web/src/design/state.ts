import { computed, signal } from "@preact/signals";
import type {
  Balance,
  BalanceRequest,
  GameInfo,
  Merged,
  Sample,
  Text,
} from "../../generated/engine";
import { NO_FLAGS, show } from "../battle/state";
import { open } from "../lib/files";
import { add, alone, edit, edited, isNamedText, named, originals, usualGame } from "../lib/library";
import { go } from "../lib/screen";
import { isText, stored } from "../lib/stored";
import { Lane } from "../worker/lane";

/** The milliseconds of stillness after which the data is checked. */
const PAUSE = 250;

export const fileLane = new Lane("eager");
export const checkLane = new Lane("patient");
export const balanceLane = new Lane("eager");

export const gameName = stored("designed-game", "classic", isText);
export const policy = stored("design-policy", "random", isText);
export const battles = stored("design-battles", "100", isText);

export const original = computed(() => named(originals.value, gameName.value) ?? usualGame.value);
export const draft = computed(() => original.value && edited(original.value));

/** What the engine made of some text, which the editor may since have changed. */
export const checked = signal<{ text: string; info: GameInfo } | undefined>(undefined);
export const outcome = signal<{ request: BalanceRequest; balance: Balance } | undefined>(undefined);

/** Checks the draft after a pause, and plays it if it loads. It gives a way to call that off. */
export function refresh(): (() => void) | undefined {
  if (!original.value || !draft.value) return undefined;
  const [before, after] = [alone(original.value), alone(draft.value)];
  const request = { before, after, policy: policy.value, battles: battles.value };
  const check = () =>
    checkLane.run("inspect", after, (info) => {
      checked.value = { text: after.data.text, info };
      if (!info.loads || JSON.stringify(request) === JSON.stringify(outcome.value?.request)) {
        balanceLane.clear();
      } else
        balanceLane.run("balance", request, (balance) => (outcome.value = { request, balance }));
    });
  const timer = setTimeout(check, checked.peek() ? PAUSE : 0);
  return () => clearTimeout(timer);
}

/** What the last drop made, whose warnings stand for as long as its text does. */
export const merged = signal<Merged | undefined>(undefined);

export async function take(files: File[]): Promise<void> {
  const opened = await open(fileLane, files, draft.value, true);
  const last = opened?.data.map(add).at(-1);
  if (last) gameName.value = last.name;
  const [game, data, patches] = [original.value, draft.value, opened?.patches];
  if (!game || !data || !patches?.length) return;
  merged.value = await fileLane.call("merge", { data, patches });
  const made = merged.value?.data;
  if (made?.name === data.name) edit(game, made.text);
  else if (made) gameName.value = add(made).name;
}

/** The edits that were last reverted, in case that was a slip. */
export const reverted = stored<Text | null>("reverted", null, isNamedText);

export function revert(game: Text): void {
  reverted.value = { name: game.name, text: edited(game).text };
  edit(game, game.text);
}

export function watch(player: string, enemy: string, { terrain, seed, battle }: Sample): void {
  if (!outcome.value) return;
  const { after, policy } = outcome.value.request;
  const flags = { ...NO_FLAGS, player, enemy, terrain, seed, battle, policy, enemyPolicy: policy };
  show({ kind: "seed", game: after, flags });
  go("battle");
}
