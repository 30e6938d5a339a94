import { signal } from "@preact/signals";
import type { Notice } from "../../generated/engine";
import packed from "../../generated/engine_bg.wasm.gz?inline";
import { fromBase64, inflate } from "../lib/bytes";
import { problem } from "../lib/problem";
import type { Call, CallName, Progress, Reply, Request, Result } from "./protocol";
import EngineWorker from "./worker?worker&inline";

export type Status =
  | { kind: "idle" }
  | { kind: "running"; progress?: Progress }
  | { kind: "stopped" }
  | { kind: "refused"; notices: Notice[] }
  | { kind: "crashed"; notices: Notice[] };

export const compiled = inflate(fromBase64(packed.slice(packed.indexOf(",") + 1))).then((bytes) =>
  WebAssembly.compile(bytes),
);

interface Job {
  call: Omit<Call, "module">;
  finish: (result?: unknown) => void;
  early?: (result: unknown) => void;
}

/**
 * A worker that does one job at a time. A new job takes the place of the one before it, whose call
 * gives `undefined`, as does one that is stopped or fails; `status` then says why.
 */
export class Lane {
  readonly status = signal<Status>({ kind: "idle" });
  #worker?: Worker;
  #running?: Job;
  #waiting?: Job;
  #last?: () => void;

  /** A patient lane lets a job end before the next, which keeps what its worker has learnt. */
  constructor(private readonly manner: "patient" | "eager") {}

  get isBusy(): boolean {
    return this.status.value.kind === "running";
  }

  /** Calls `then` with the result, and `early` with each rougher one. `retry` does it all again. */
  run<Name extends CallName>(
    name: Name,
    request: Request<Name>,
    then: (result: Result<Name>) => void,
    early?: (result: Result<Name>) => void,
  ): void {
    void this.call(name, request, early).then((result) => result !== undefined && then(result));
    this.#last = () => this.run(name, request, then, early);
  }

  /** There is none for a job that was one step of several. */
  get retry(): (() => void) | undefined {
    return this.#last;
  }

  call<Name extends CallName>(
    name: Name,
    request: Request<Name>,
    early?: (result: Result<Name>) => void,
  ) {
    this.#last = undefined;
    return new Promise<Result<Name> | undefined>((finish) => {
      if (this.#running && this.manner === "eager") this.#discard();
      this.#running?.finish();
      this.#waiting?.finish();
      this.#waiting = {
        call: { name, request },
        finish: finish as Job["finish"],
        early: early as Job["early"],
      };
      this.status.value = { kind: "running" };
      void compiled.then((module) => this.#startNext(module));
    });
  }

  stop(): void {
    this.#discard();
    this.status.value = { kind: "stopped" };
  }

  /** Drops any job, and any failure that is on show. */
  clear(): void {
    if (this.manner === "eager" && this.#running) this.#discard();
    for (const job of [this.#running, this.#waiting]) job?.finish();
    if (this.#running) this.#running = { ...this.#running, finish: IGNORED };
    this.#waiting = undefined;
    this.status.value = { kind: "idle" };
  }

  #startNext(module: WebAssembly.Module): void {
    if (this.#running || !this.#waiting) return;
    [this.#running, this.#waiting] = [this.#waiting, undefined];
    try {
      this.#worker ??= this.#spawn(module);
      this.#worker.postMessage({ ...this.#running.call, module } satisfies Call);
    } catch (error) {
      this.#crash(String(error));
    }
  }

  #spawn(module: WebAssembly.Module): Worker {
    const worker = new EngineWorker();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#hear(data, module);
    worker.onmessageerror = () => this.#crash("its answer could not be read");
    worker.onerror = (event) => {
      event.preventDefault();
      this.#crash(event.message || "it could not start");
    };
    return worker;
  }

  #hear(reply: Reply, module: WebAssembly.Module): void {
    const isWanted = this.#running?.finish !== IGNORED;
    if (reply.kind === "crash") return this.#crash(reply.message);
    if (reply.kind === "early") {
      if (isWanted) this.#running?.early?.(reply.result);
      return;
    }
    if (reply.kind === "progress") {
      if (isWanted || this.#waiting)
        this.status.value = { kind: "running", progress: reply.progress };
      return;
    }
    this.#running?.finish(reply.kind === "result" ? reply.result : undefined);
    this.#running = undefined;
    if (this.#waiting) return this.#startNext(module);
    if (!isWanted) return;
    this.status.value =
      reply.kind === "result" ? { kind: "idle" } : { kind: "refused", notices: reply.notices };
  }

  #crash(message: string): void {
    this.#discard();
    const help = "Your files and edits are safe, and the next job gets a fresh engine.";
    this.status.value = {
      kind: "crashed",
      notices: [problem(`the engine failed: ${message}`, help)],
    };
  }

  #discard(): void {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    for (const job of [this.#running, this.#waiting]) job?.finish();
    this.#worker = this.#running = this.#waiting = undefined;
  }
}

const IGNORED: Job["finish"] = () => undefined;
