import type { Bytes, Opened, Text } from "../../generated/engine";
import type { Lane } from "../worker/lane";
import { problem } from "./problem";

/** Twice what the engine takes as logs or as data, so that it gives its own message for those. */
const MOST_BYTES = 64 << 20;

export function download({ name, text }: Text): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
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

/** Hands files to the engine as bytes, to be sorted and decoded. A failure shows in the lane. */
export async function open(
  lane: Lane,
  given: File[],
  beneath: Text | undefined,
  asData = false,
): Promise<Opened | undefined> {
  const files: Bytes[] = [];
  for (const file of given) {
    try {
      files.push(await read(file));
    } catch (error) {
      const why = error instanceof DOMException ? "it may be a folder" : (error as Error).message;
      lane.status.value = {
        kind: "refused",
        notices: [problem(`cannot read ${file.name}: ${why}`)],
      };
      return undefined;
    }
  }
  return lane.call("open", { files, asData, beneath });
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
