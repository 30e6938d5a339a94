import type { Notice } from "../../generated/engine";

/** An error of the page's own, in the form of the engine's. */
export function problem(message: string, ...help: string[]): Notice {
  return { severity: "error", message, help, places: [] };
}
