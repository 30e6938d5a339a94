import { Refusal } from "./matchups.js";

/** Runs a command, and turns a fault in what the user gave into a message and exit code 2. */
export function run(command: () => void): void {
  try {
    command();
  } catch (error) {
    const isBadFlag = error instanceof TypeError && "code" in error;
    if (!(error instanceof Refusal || isBadFlag)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = 2;
  }
}
