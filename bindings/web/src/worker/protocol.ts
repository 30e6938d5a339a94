import type * as Engine from "../../generated/engine";

type Calls = Omit<typeof Engine, "default" | "initSync" | "start">;
export type CallName = keyof Calls;
export type Request<Name extends CallName> = Parameters<Calls[Name]>[0];
export type Result<Name extends CallName> = ReturnType<Calls[Name]>;

export interface Progress {
  unit: string;
  done: number;
  total: number;
}

export interface Call {
  module: WebAssembly.Module;
  name: CallName;
  request: unknown;
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "early"; result: unknown }
  | { kind: "result"; result: unknown }
  | { kind: "refusal"; notices: Engine.Notice[] }
  | { kind: "crash"; message: string };
