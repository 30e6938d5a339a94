import { useSignal } from "@preact/signals";
import { linkTo } from "./link";
import { play, save, showing, viewing } from "./state";
import type { Viewing } from "./viewing";

/** Ways to take away the battle on show. */
export function Sharing() {
  const said = useSignal<{ of: Viewing; words: string } | undefined>(undefined);
  const [shown, command] = [viewing.value, showing.value?.timeline.command];
  const copy = async (of: Viewing) => {
    try {
      await navigator.clipboard.writeText((await linkTo(of)).href);
      said.value = { of, words: "Copied." };
    } catch {
      said.value = { of, words: "Copy it from the address bar." };
    }
  };
  return (
    <div class="row">
      <button type="button" onClick={() => save("log")}>
        Download log
      </button>
      {shown?.subject.kind === "seed" && (
        <>
          <button type="button" onClick={() => save("record")}>
            Download record
          </button>
          <button type="button" onClick={() => void copy(shown)}>
            Copy a link to this battle
          </button>
          <span role="status">{said.value?.of === shown && said.value.words}</span>
          {!play.value && <code class="command">{command}</code>}
        </>
      )}
    </div>
  );
}
