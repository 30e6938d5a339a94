import type { Frame } from "../../generated/engine";
import { Creature } from "../ui/creature";
import { hueOf } from "../ui/looks";
import { Words } from "../ui/words";
import { Plate } from "./plate";
import { BEAT, cursor, isRunning, play, speed } from "./state";

const SIDES = ["player", "enemy"] as const;
const ENDINGS = { win: "The player wins", loss: "The enemy wins", draw: "A draw" };
const GROUNDS: Record<string, number> = {
  forest: 160,
  grass: 135,
  path: 80,
  rocks: 45,
  water: 230,
  showground: 150,
};
/** The cues of one side in one action that there is room for. */
const MOST_CUES = 4;

function verdict(ending: keyof typeof ENDINGS): string {
  const side = play.value?.takeover.side;
  if (!side || ending === "draw") return ENDINGS[ending];
  return (ending === "win") === (side === "player") ? "You win" : "You lose";
}

export function Stage({ frame }: { frame: Frame }) {
  const style = {
    "--ground": Object.hasOwn(GROUNDS, frame.terrain)
      ? GROUNDS[frame.terrain]
      : hueOf(frame.terrain),
    "--beat": `${BEAT / speed.value}ms`,
  };
  const said = frame.lines.filter(({ kind }) => kind === "headline" || kind === "detail");
  return (
    <>
      <div class="stage" style={style}>
        <svg class="scenery" viewBox="0 0 800 200" preserveAspectRatio="none" aria-hidden="true">
          <path d="M0 70C90 10 170 15 260 60s150 10 240-25 200-10 300 30v135H0z" />
          <path d="M0 105c130-45 230-15 360 0s290-45 440-15v110H0z" />
          <path d="M0 135c250-22 550-22 800 0v65H0z" />
        </svg>
        {SIDES.map((side) => (
          <Plate key={side} side={side} team={frame[side]} />
        ))}
        {SIDES.map((side) => (
          <Fighter key={side} side={side} frame={frame} />
        ))}
        <p class="ground">
          {frame.ending ? <strong>{verdict(frame.ending)}</strong> : frame.terrain}
        </p>
      </div>
      <p class="caption" tabIndex={0} aria-live={isRunning.value ? "off" : "polite"}>
        {said.map(({ text, tone }, index) => (
          <span key={index} class={tone}>
            <Words text={text} />{" "}
          </span>
        ))}
      </p>
    </>
  );
}

function Fighter({ side, frame }: { side: (typeof SIDES)[number]; frame: Frame }) {
  const { name, types, hp } = frame[side].fighter;
  const beats = frame.beats.map((cues) => cues.filter((cue) => cue.side === side));
  const motions = beats.flatMap((cues, beat) =>
    [...new Set(cues.map(({ kind }) => kind))].map(
      (kind) =>
        `${kind} calc(var(--beat) * 0.5) calc(var(--beat) * ${kind === "act" || kind === "enter" ? beat : beat + 0.2})`,
    ),
  );
  return (
    // A new key starts the motions again.
    <div
      key={cursor.value}
      class={`fighter ${side}${hp === 0 ? " fainted" : ""}`}
      aria-hidden="true"
    >
      <div class="body" style={{ "--motions": motions.join(", ") || "none" }}>
        <Creature name={name} types={types} />
      </div>
      <div class="cues">
        {beats.flatMap((cues, beat) =>
          cues
            .filter(({ text }) => text)
            .slice(0, MOST_CUES)
            .map(({ kind, text }, index) => (
              <span
                key={`${beat} ${index}`}
                class={`cue ${kind}`}
                style={{ "--at": kind === "act" ? beat : beat + 0.2 + 0.1 * index }}
              >
                {text}
              </span>
            )),
        )}
      </div>
    </div>
  );
}
