import { DropZone } from "../ui/drop-zone";
import { FileButton } from "../ui/fields";
import { LaneStatus } from "../ui/lane-status";
import { FileNotes } from "./file-notes";
import { openFiles, showFile, take } from "./files";
import { Log } from "./log";
import { Play } from "./play";
import { SetupForm } from "./setup-form";
import { Stage } from "./stage";
import { frame, lane, play, showing } from "./state";
import { Transport } from "./transport";

export function BattleScreen() {
  return (
    <>
      <div class="heading">
        <h1>Watch a battle, or step in</h1>
        <FileButton multiple onFiles={take}>
          Open a log or record
        </FileButton>
      </div>
      <OpenFiles />
      <div class="pinned">
        <LaneStatus lane={lane} doing="Playing" onDismiss={() => lane.clear()} />
      </div>
      {frame.value && (
        <div class={play.value ? "battle playing" : "battle"}>
          <div class="stack">
            <FileNotes />
            <section class="card theatre" aria-label="The battle">
              <Stage frame={frame.value} />
              <Transport />
            </section>
            <Play />
          </div>
          <Log />
        </div>
      )}
      <SetupForm />
      <DropZone onFiles={take} words="Drop logs, records or a data file" />
    </>
  );
}

function OpenFiles() {
  const subject = showing.value?.subject;
  if (openFiles.value.length < 2) return null;
  return (
    <ul class="chips" aria-label="Open files">
      {openFiles.value.map((it, index) => (
        <li key={index}>
          <button
            type="button"
            aria-pressed={subject?.kind === "file" && subject.file === it.file}
            onClick={() => showFile(it)}
          >
            {it.file.name}
          </button>
        </li>
      ))}
    </ul>
  );
}
