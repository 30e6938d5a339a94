import { Select } from "../ui/fields";
import { cursor, frame, frames, isRunning, runOrPause, seek, speed } from "./state";

const ICONS = {
  back: "M6 5h2v14H6zm13 0v14L9 12z",
  on: "M16 5h2v14h-2zM5 5v14l10-7z",
  run: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
};

function Control(props: { label: string; icon: keyof typeof ICONS; onClick: () => void }) {
  const isMain = props.icon === "run" || props.icon === "pause";
  return (
    <button
      type="button"
      class={isMain ? "round primary" : "round"}
      aria-label={props.label}
      title={props.label}
      onClick={props.onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[props.icon]} />
      </svg>
    </button>
  );
}

export function Transport() {
  const [last, turn] = [frames.value.length - 1, `Turn ${frame.value?.turn ?? 1}`];
  return (
    <div class="transport">
      <Control label="Step back" icon="back" onClick={() => seek(cursor.value - 1)} />
      <Control
        label={isRunning.value ? "Pause" : "Play"}
        icon={isRunning.value ? "pause" : "run"}
        onClick={runOrPause}
      />
      <Control label="Step on" icon="on" onClick={() => seek(cursor.value + 1)} />
      <input
        type="range"
        aria-label="Position in the battle"
        aria-valuetext={`${turn}, step ${cursor.value} of ${last}`}
        min={0}
        max={last}
        value={cursor.value}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="turn">{turn}</span>
      <Select
        label="Speed"
        hideLabel
        value={String(speed.value)}
        options={[0.5, 1, 2, 4].map((it) => [String(it), `${it}×`] as const)}
        onChange={(value) => (speed.value = Number(value))}
      />
    </div>
  );
}
