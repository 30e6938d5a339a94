import { useLayoutEffect } from "preact/hooks";
import type { Choice, Played, Takeover } from "../../generated/engine";
import { LaneStatus } from "../ui/lane-status";
import { Words } from "../ui/words";
import { askHint, choose, hint, hintLane, isAsked } from "./state";

/** Letters go on where the digits end. */
const keyOf = ({ number }: Choice) => "123456789abcdefghijklmnopqrstuvwxyz"[number - 1];

const unbroken = (fact: string) => fact.replaceAll(" ", "\u00a0").replace("-", "−");

/** A button may be gone from the next menu, and the keyboard must not be lost with it. */
export const holdKeyboard = () => document.getElementById("play")?.focus({ preventScroll: true });

/** The choices of a side that has been taken over. Their keys work anywhere but in the form. */
export function Menu({ played: { menu }, takeover }: { played: Played; takeover: Takeover }) {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
      // In any list, a letter seeks an option.
      const fields = /\d/.test(event.key) ? "form .field" : ".field";
      const isTyped = event.target instanceof Element && event.target.closest(fields);
      const choice = menu.find((it) => keyOf(it) === event.key);
      if (!isPlain || isTyped || !choice) return;
      event.preventDefault();
      choose(choice);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [menu]);
  return (
    <>
      <div class="prompt">
        <h2>
          Your move{" "}
          <span class="soft">
            as the {takeover.side}, against {takeover.opponent}
          </span>
        </h2>
        <button type="button" aria-disabled={!isAsked.value} onClick={askHint}>
          Hint
        </button>
        <LaneStatus lane={hintLane} doing="Thinking" />
      </div>
      <div class="menu">
        {menu.map((choice) => (
          <MenuButton key={choice.number} choice={choice} />
        ))}
      </div>
      <p class="soft" role="status">
        {hint.value && <Words text={hint.value.sentence} />}
      </p>
    </>
  );
}

function MenuButton({ choice }: { choice: Choice }) {
  const { action, label, facts, description, refusal } = choice;
  const chance = hint.value?.chances.find(([name]) => name === action)?.[1];
  const isBest = hint.value?.chances[0]?.[0] === action;
  return (
    <button
      type="button"
      class={isBest ? "choice best" : "choice"}
      aria-disabled={!isAsked.value || !!refusal}
      title={description}
      onClick={() => {
        holdKeyboard();
        choose(choice);
      }}
    >
      <span class="row">
        {keyOf(choice) && <kbd>{keyOf(choice)}</kbd>}
        <strong>{label}</strong>
        {chance && <span class="badge good">wins {chance}</span>}
      </span>
      {facts.length > 0 && !refusal && <span>{facts.map(unbroken).join(" · ")}</span>}
      <span class={refusal ? "soft" : "soft about"}>{refusal ?? description}</span>
    </button>
  );
}
