import { computed, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { dequal } from "dequal";
import type { Lane } from "./lane";
import type { CallName, Request, Result } from "./protocol";

interface Answer<Name extends CallName> {
  request: Request<Name>;
  result: Result<Name>;
  isEarly: boolean;
}

/**
 * An answer that follows from the page's state. It is asked for once each time that its request
 * changes, so it never passes for that of another request, and a run that was stopped stays stopped.
 */
export class Query<Name extends CallName> {
  /** The latest answer, which may be to an earlier request, or a rough one ahead of the last. */
  readonly latest = signal<Answer<Name> | undefined>(undefined);
  readonly current = computed(() => {
    const latest = this.latest.value;
    return dequal(latest?.request, this.request.value) ? latest?.result : undefined;
  });
  #asked?: Request<Name>;

  /** `pause` is the milliseconds of stillness to wait for, if the request changes with each key. */
  constructor(
    private readonly name: Name,
    readonly lane: Lane,
    readonly request: ReadonlySignal<Request<Name> | undefined>,
    private readonly pause = 0,
  ) {}

  /** An effect for the screen that shows the answer. */
  readonly follow = () => {
    const request = this.request.value;
    if (dequal(request, this.#asked)) return;
    this.#asked = undefined;
    untracked(() => this.lane.clear());
    if (this.current.peek() && !this.latest.peek()?.isEarly) return;
    const timer = setTimeout(() => this.#asked || this.ask(), this.pause);
    return () => clearTimeout(timer);
  };

  /** Asks now, even if it was stopped. */
  ask(): void {
    const request = (this.#asked = this.request.peek());
    if (!request) return;
    const keep = (isEarly: boolean) => (result: Result<Name>) => {
      this.latest.value = { request, result, isEarly };
    };
    this.lane.run(this.name, request, keep(false), keep(true));
  }
}

export const TYPING_PAUSE = 250;
