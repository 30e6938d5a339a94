import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Takeover } from "../../generated/engine";
import { bundle } from "../lib/library";
import { Select } from "../ui/fields";
import { holdKeyboard, Menu } from "./menu";
import { frame, handBack, play, show, takeOver, viewing } from "./state";
import { leadsTo, savedGames } from "./viewing";

const side = signal<Takeover["side"]>("player");
const opponent = signal("greedy");

/** The bars and the moves fit in the window together, from the stage down. */
const bringIntoView = () => document.querySelector(".theatre")?.scrollIntoView();

/** Taking a side, and then its choices. */
export function Play() {
  const playing = play.value;
  useLayoutEffect(() => playing && bringIntoView(), [!!playing]);
  const holding = (act: () => void) => () => {
    holdKeyboard();
    act();
  };
  const others = savedGames.value.filter((it) => !viewing.value || !leadsTo(it, viewing.value));
  return (
    <section class="card stack" aria-label="Play" tabIndex={-1} id="play">
      {playing && playing.played.menu.length > 0 && <Menu {...playing} />}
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
          class={playing ? "" : "primary"}
          disabled={!frame.value?.playable}
          onClick={holding(() => {
            takeOver(side.value, opponent.value);
            if (playing) bringIntoView();
          })}
        >
          Take over from here
        </button>
        {playing && (
          <button type="button" onClick={holding(handBack)}>
            Back to watching
          </button>
        )}
        {!frame.value?.playable && <p class="soft">Step back to a moment when someone chooses.</p>}
      </div>
      {others.length > 0 && (
        <ul class="chips" aria-label="Your games">
          {others.map((game, index) => (
            <li key={index}>
              <button type="button" onClick={holding(() => show(game))}>
                Resume {game.title}
              </button>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
