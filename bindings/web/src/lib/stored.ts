import { type Signal, signal } from "@preact/signals";

/** The keys whose latest values the browser would not keep. */
export const unsaved = signal<ReadonlySet<string>>(new Set());

/** A signal that survives a reload. It is written at once, so that closing the tab loses nothing. */
export function stored<T>(name: string, first: T, isSound: (value: unknown) => boolean): Signal<T> {
  const key = `mokepon.${name}`;
  const read = (): T => {
    try {
      const kept: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
      return isSound(kept) ? (kept as T) : first;
    } catch {
      return first;
    }
  };
  const value = signal(read());
  let written = value.peek();
  value.subscribe((now) => {
    if (now === written) return;
    written = now;
    const keys = new Set(unsaved.peek());
    try {
      localStorage.setItem(key, JSON.stringify(now));
      keys.delete(name);
    } catch {
      keys.add(name);
    }
    if (keys.size !== unsaved.peek().size) unsaved.value = keys;
  });
  // Another tab's edits are taken up, or this one's next would write over them.
  addEventListener("storage", (event) => {
    if (event.key === key && !unsaved.peek().has(name)) value.value = written = read();
  });
  return value;
}

export const isText = (value: unknown): value is string => typeof value === "string";
