import { signal } from "@preact/signals";
import type { Bytes, Notice, Opened, Text } from "../../generated/engine";
import { Lane } from "../worker/lane";
import { problem } from "./problem";

/** Twice what the engine takes as logs or as data, so that it gives its own message for those. */
const MOST_BYTES = 64 << 20;

export const fileLane = new Lane("eager");
/** What there is to say of the files that came last. */
export const fileNotices = signal<Notice[]>([]);

let taking = Promise.resolve();

/** Has files wait until those before them have been taken, which they would otherwise displace. */
export function inTurn<Given extends unknown[]>(take: (...given: Given) => Promise<void>) {
  return (...given: Given): void => {
    taking = taking.then(() => take(...given)).catch(reportError);
  };
}

export function tell(message: string): void {
  fileNotices.value = [...fileNotices.value, { ...problem(message), severity: "note" }];
}

/** Those of a game's notices that are about its patches. */
export const ofPatches = (notices: Notice[], patches: Text[]) =>
  notices.filter(({ message, places }) =>
    patches.some(({ name }) => message.includes(name) || places.some(({ file }) => file === name)),
  );

export function dismissFileNotices(): void {
  fileNotices.value = [];
  if (!fileLane.isBusy) fileLane.clear();
}

export function download({ name, text }: Text): void {
  // Without this mark, Excel reads a table in the system's own encoding.
  const mark = /\.[ct]sv$/i.test(name) && /\P{ASCII}/u.test(text) ? "\ufeff" : "";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([mark, text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function read(file: File): Promise<Bytes> {
  if (file.size > MOST_BYTES) {
    throw new Error(
      `the page reads files of up to ${MOST_BYTES >> 20} MiB; the command reads more`,
    );
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Hands files to the engine as bytes, to be sorted and decoded. One of no use stops no other. */
export async function open(
  given: File[],
  beneath: Text,
  asData = false,
): Promise<Opened | undefined> {
  const [files, unread]: [Bytes[], Notice[]] = [[], []];
  for (const file of given) {
    try {
      files.push(await read(file));
    } catch (error) {
      const isFolder = error instanceof DOMException;
      const why = isFolder ? "if it is a folder, drop the files in it" : (error as Error).message;
      unread.push(problem(`cannot read ${file.name}: ${why}`));
    }
  }
  const opened = await fileLane.call("open", { files, asData, beneath });
  fileNotices.value = [...unread, ...(opened?.notices ?? [])];
  return opened;
}

/** `name`, or else `name (2)` and so on, so that one file never takes another's place. */
export function freeName(name: string, taken: (name: string) => boolean): string {
  const [, stem = name, ending = ""] = /^(.+?)(\.[^.]*)?$/s.exec(name) ?? [];
  let free = name;
  for (let copy = 2; taken(free); copy++) free = `${stem} (${copy})${ending}`;
  return free;
}

/** A file that comes again is a newer one. Two of one name that come together are both kept. */
export function renewed<T extends { name: string }>(earlier: T[], later: T[]): T[] {
  const fresh = new Map<string, T>();
  for (const file of later) {
    const name = freeName(file.name, (it) => fresh.has(it));
    fresh.set(name, { ...file, name });
  }
  return [...earlier.filter(({ name }) => !fresh.has(name)), ...fresh.values()];
}
