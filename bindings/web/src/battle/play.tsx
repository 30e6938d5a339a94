import { signal } from "@preact/signals";
import type { Choice, Takeover } from "../../generated/engine";
import { bundle } from "../lib/library";
import { Select } from "../ui/fields";
import { LaneStatus } from "../ui/lane-status";
import {
  askHint,
  choose,
  frame,
  handBack,
  hint,
  hintLane,
  isAtEnd,
  isRunning,
  play,
  seek,
  takeOver,
} from "./state";

const side = signal<Takeover["side"]>("player");
const opponent = signal("greedy");

/** Letters go on where the digits end. */
const keyOf = ({ number }: Choice) => "123456789abcdefghijklmnopqrstuvwxyz"[number - 1];

/** A button may be gone from the next menu, and the keyboard must not be lost with it. */
const holdKeyboard = () => document.getElementById("play")?.focus({ preventScroll: true });

/** Taking a side, and then its choices. */
export function Play() {
  const menu = play.value?.played.menu ?? [];
  const isAsked = menu.length > 0 && isAtEnd.value;
  const pick = (choice?: Choice) => {
    if (isAsked && choice && !choice.refusal) choose(choice.action);
    // A key that is pressed while the answer is on show skips to the next choice.
    else if (isRunning.value) seek(Infinity);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const choice = menu.find((it) => keyOf(it) === event.key);
    if (isPlain && choice && !(event.target instanceof HTMLSelectElement)) pick(choice);
  };
  return (
    <section class="card stack" aria-label="Play" tabIndex={-1} id="play" onKeyDown={onKeyDown}>
      {menu.length > 0 && (
        <>
          <div class="row">
            <h2 class="grow">
              Your move{" "}
              <span class="soft">
                as the {play.value?.takeover.side}, against {play.value?.takeover.opponent}
              </span>
            </h2>
            <button type="button" aria-disabled={!isAsked} onClick={() => isAsked && askHint()}>
              Hint
            </button>
          </div>
          <div class="menu">
            {menu.map((choice) => (
              <MenuButton
                key={choice.number}
                choice={choice}
                isAsked={isAsked}
                onClick={() => {
                  holdKeyboard();
                  pick(choice);
                }}
              />
            ))}
          </div>
          <p class="soft" role="status">
            {hint.value?.sentence}
          </p>
          <LaneStatus lane={hintLane} doing="Thinking" />
        </>
      )}
      <div class="row ends">
        <Select
          label="Play as the"
          value={side.value}
          options={["player", "enemy"]}
          onChange={(value) => (side.value = value === "enemy" ? value : "player")}
        />
        <Select
          label="Against"
          value={opponent.value}
          options={bundle.value.policies}
          onChange={(value) => (opponent.value = value)}
        />
        <button
          type="button"
          class={isAsked ? "" : "primary"}
          disabled={!frame.value?.playable}
          onClick={() => {
            takeOver(side.value, opponent.value);
            holdKeyboard();
          }}
        >
          Take over from here
        </button>
        {play.value && (
          <button
            type="button"
            onClick={() => {
              holdKeyboard();
              handBack();
            }}
          >
            Back to watching
          </button>
        )}
        {!frame.value?.playable && <p class="soft">Step back to a moment when someone chooses.</p>}
      </div>
    </section>
  );
}

function MenuButton(props: { choice: Choice; isAsked: boolean; onClick: () => void }) {
  const { action, label, facts, description, refusal } = props.choice;
  const chance = hint.value?.chances.find(([name]) => name === action)?.[1];
  const isBest = hint.value?.chances[0]?.[0] === action;
  return (
    <button
      type="button"
      class={isBest ? "choice best" : "choice"}
      aria-disabled={!props.isAsked || !!refusal}
      onClick={props.onClick}
    >
      <span class="row">
        {keyOf(props.choice) && <kbd>{keyOf(props.choice)}</kbd>}
        <strong class="grow">{label}</strong>
        {chance && <span class="badge good">wins {chance}</span>}
      </span>
      {facts.length > 0 && <span>{facts.join(" · ")}</span>}
      <span class="soft">{refusal ?? description}</span>
    </button>
  );
}
