// What the engine calls in its worker.
import type { Reply } from "./protocol";

export function reply(message: Reply): void {
  self.postMessage(message);
}

export function progress(unit: string, done: number, total: number): void {
  reply({ kind: "progress", progress: { unit, done, total } });
}

export function early(result: unknown): void {
  reply({ kind: "early", result });
}

export function panicked(message: string): void {
  reply({ kind: "crash", message });
}
