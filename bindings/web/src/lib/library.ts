// The games on offer: the bundled ones, and those that the user has opened or edited.
import { computed, signal } from "@preact/signals";
import type { Bundle, GameFiles, Text } from "../../generated/engine";
import { freeName } from "./files";
import { aList, isText, shared } from "./stored";

export const bundle = signal<Bundle>({ packs: [], policies: [] });

/** The game that every screen starts with. */
export const usualGame = computed(() => bundle.value.packs[0] ?? { name: "", text: "" });

export function isNamedText(value: unknown): value is Text {
  const { name, text } = (value ?? {}) as Partial<Text>;
  return isText(name) && isText(text);
}

const opened = shared("files", { ...aList(isNamedText), work: "your data files" });
const drafts = shared("drafts", { ...aList(isNamedText), work: "your edits" });
/** Each game's edits as they were last reverted, in case that was a slip. */
const reverted = shared("reverted", aList(isNamedText));

const without = (all: Text[], name: string) => all.filter((it) => it.name !== name);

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
  const others = without(drafts.value, original.name);
  // The editor has one kind of line end, whatever the file had.
  const isSame = text === original.text || text === original.text.replace(/\r\n?/g, "\n");
  drafts.value = isSame ? others : [...others, { name: original.name, text }];
}

export const revertedText = (original: Text) => named(reverted.value, original.name)?.text;

export function revert(original: Text): void {
  const draft = named(drafts.value, original.name);
  if (!draft) return;
  reverted.value = [...without(reverted.value, original.name), draft];
  edit(original, original.text);
}

/** A file that is here already, under whatever name it was given, is not added twice. */
export function add(file: Text): Text {
  const isOther = (name: string) =>
    isTaken(name) && named(originals.value, name)?.text !== file.text;
  return named(originals.value, freeName(file.name, isOther)) ?? addAnew(file);
}

export function addAnew(file: Text): Text {
  const added = { ...file, name: freeName(file.name, isTaken) };
  reverted.value = without(reverted.value, added.name);
  opened.value = [...opened.value, added];
  return added;
}

const isTaken = (name: string) => named(games.value, name) !== undefined;

export function forget({ name }: Text): void {
  for (const list of [opened, drafts, reverted]) list.value = without(list.value, name);
}
