import type { Lane } from "../worker/lane";
import { Notices } from "./notices";

interface Props {
  lane: Lane;
  doing: string;
  onDismiss?: () => void;
}

/** A lane's progress with a way to stop it, or why its last job gave nothing. */
export function LaneStatus({ lane, doing, onDismiss }: Props) {
  const status = lane.status.value;
  const progress = status.kind === "running" ? status.progress : undefined;
  const canRetry = !!lane.retry && (status.kind === "stopped" || status.kind === "crashed");
  return (
    <div class="lane">
      <div role="alert">
        {"notices" in status && <Notices notices={status.notices} onDismiss={onDismiss} />}
      </div>
      {(status.kind === "running" || canRetry) && (
        <div class={canRetry ? "working" : "working running"}>
          <span role="status">
            {status.kind === "stopped" && "Stopped."}
            {status.kind === "running" &&
              (progress ? `${doing}, going through ${progress.unit}…` : `${doing}…`)}
          </span>
          {!canRetry && (
            <progress
              key={!!progress}
              aria-label={doing}
              {...(progress && { value: progress.done, max: progress.total })}
            />
          )}
          <button type="button" onClick={() => (canRetry ? lane.retry?.() : lane.stop())}>
            {canRetry ? "Try again" : "Stop"}
          </button>
        </div>
      )}
    </div>
  );
}
