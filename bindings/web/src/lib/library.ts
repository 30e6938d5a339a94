// The games on offer: the bundled ones, and those that the user has opened or edited.
import { computed, signal } from "@preact/signals";
import type { Bundle, GameFiles, Text } from "../../generated/engine";
import { freeName } from "./files";
import { isText, stored } from "./stored";

export const bundle = signal<Bundle>({ packs: [], policies: [] });

/** The game that every screen starts with. */
export const usualGame = computed(() => bundle.value.packs[0]);

export function isNamedText(value: unknown): boolean {
  const { name, text } = (value ?? {}) as Partial<Text>;
  return isText(name) && isText(text);
}

const areTexts = (value: unknown) => Array.isArray(value) && value.every(isNamedText);

const opened = stored<Text[]>("files", [], areTexts);
const drafts = stored<Text[]>("drafts", [], areTexts);

/** As they came, without any edits. */
export const originals = computed(() => [...bundle.value.packs, ...opened.value]);

/** Those, and then each one's edited version under a name of its own. */
export const games = computed(() => [
  ...originals.value,
  ...originals.value.filter(isEdited).map(edited),
]);

export const alone = (data: Text): GameFiles => ({ data, patches: [] });
export const named = (all: Text[], name: string) => all.find((game) => game.name === name);
export const isBundled = (game: Text) => named(bundle.value.packs, game.name)?.text === game.text;
export const isEdited = (original: Text) => named(drafts.value, original.name) !== undefined;

export function edited(original: Text): Text {
  const draft = named(drafts.value, original.name);
  const ending = original.name.includes(".") ? "" : ".game";
  return draft ? { name: `edited-${original.name}${ending}`, text: draft.text } : original;
}

export function edit(original: Text, text: string): void {
  const others = drafts.value.filter((draft) => draft.name !== original.name);
  // The editor has one kind of line end, whatever the file had.
  const isSame = text === original.text || text === original.text.replace(/\r\n?/g, "\n");
  drafts.value = isSame ? others : [...others, { name: original.name, text }];
}

export function add(file: Text): Text {
  const same = named(originals.value, file.name);
  if (same?.text === file.text) return same;
  const added = { ...file, name: freeName(file.name, (it) => !!named(games.value, it)) };
  opened.value = [...opened.value, added];
  return added;
}

export function forget({ name }: Text): void {
  opened.value = opened.value.filter((file) => file.name !== name);
  drafts.value = drafts.value.filter((draft) => draft.name !== name);
}
