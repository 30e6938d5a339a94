// Signals that survive a reload. They are written at once, so that closing the tab loses nothing.
import { type Signal, signal } from "@preact/signals";
import { fromBase64, toBase64 } from "./bytes";

/** The work that the browser would not keep, in words. */
export const unsaved = signal<ReadonlySet<string>>(new Set());

addEventListener("beforeunload", (event) => unsaved.value.size > 0 && event.preventDefault());

interface Keeping<T> {
  first: T;
  /** What is sound of a stored value. */
  read: (kept: unknown) => T | undefined;
  /** What to call it, if it is work whose loss needs a warning. */
  work?: string;
}

/** A value that all tabs have in common. Each takes up what another writes, and never writes that. */
export function shared<T>(name: string, { first, read, work }: Keeping<T>): Signal<T> {
  const value = signal(read(load("localStorage", name)) ?? first);
  let written = value.peek();
  value.subscribe((now) => {
    if (now !== written) report(work, save("localStorage", name, (written = now)));
  });
  const takeUp = () => {
    if (work && unsaved.peek().has(work)) return;
    value.value = written = read(load("localStorage", name)) ?? value.peek();
  };
  addEventListener("storage", ({ key }) => key === keyOf(name) && takeUp());
  addEventListener("pageshow", ({ persisted }) => persisted && takeUp());
  return value;
}

/**
 * A value of this tab, which no other can change. A new tab starts with the latest of any, but
 * without the bytes of files, which would crowd out the edits.
 */
export function own<T>(name: string, { first, read, work }: Keeping<T>): Signal<T> {
  const value = signal(read(load("sessionStorage", name) ?? load("localStorage", name)) ?? first);
  let written = value.peek();
  value.subscribe((now) => {
    const isWhole = save("sessionStorage", name, now);
    // An older value must not pass for this one.
    const saveLean = (store: Store) =>
      save(store, name, now, withoutBytes) || save(store, name, null);
    if (!isWhole) saveLean("sessionStorage");
    if (now === written) return;
    written = now;
    saveLean("localStorage");
    report(work, isWhole);
  });
  return value;
}

export const isText = (value: unknown): value is string => typeof value === "string";

export const aText = (first: string): Keeping<string> => ({
  first,
  read: (kept) => (isText(kept) ? kept : undefined),
});

export const aList = <T>(isSound: (item: unknown) => item is T): Keeping<T[]> => ({
  first: [],
  read: (kept) => [kept].flat().filter(isSound),
});

/** By name, since a browser that forbids storage throws at the mere mention of it. */
type Store = "localStorage" | "sessionStorage";

/** More than fits in any browser's storage, and so not worth encoding. */
const MOST_BYTES = 4 << 20;
const encoded = new WeakMap<Uint8Array, string>();

const keyOf = (name: string) => `mokepon.${name}`;
const withoutBytes = (_: string, it: unknown) => (it instanceof Uint8Array ? undefined : it);

function withBytes(_: string, it: unknown): unknown {
  if (!(it instanceof Uint8Array)) return it;
  if (it.length > MOST_BYTES) throw new RangeError("too large to store");
  if (!encoded.has(it)) encoded.set(it, toBase64(it));
  return encoded.get(it);
}

function load(store: Store, name: string): unknown {
  const revive = (key: string, it: unknown) =>
    key === "bytes" && isText(it) ? fromBase64(it) : it;
  try {
    return JSON.parse(window[store].getItem(keyOf(name)) ?? "null", revive);
  } catch {
    return null;
  }
}

function save(store: Store, name: string, value: unknown, replacer = withBytes): boolean {
  try {
    window[store].setItem(keyOf(name), JSON.stringify(value ?? null, replacer));
    return true;
  } catch {
    return false;
  }
}

function report(work: string | undefined, isSaved: boolean): void {
  if (!work || isSaved !== unsaved.peek().has(work)) return;
  const others = [...unsaved.peek()].filter((it) => it !== work);
  unsaved.value = new Set(isSaved ? others : [...others, work]);
}
