import { useSignalEffect } from "@preact/signals";
import { data as checkedData } from "../check/state";
import { open, renewed } from "../lib/files";
import { add, alone, games } from "../lib/library";
import { DropZone } from "../ui/drop-zone";
import { FileButton } from "../ui/fields";
import { LaneStatus } from "../ui/lane-status";
import { FileNotes } from "./file-notes";
import { linkTo } from "./link";
import { Log } from "./log";
import { Play } from "./play";
import { SetupForm } from "./setup-form";
import { Stage } from "./stage";
import { form, frame, lane, NO_FLAGS, show, showing } from "./state";
import { Transport } from "./transport";

/** A log is read with the data that came with it, or else with the game that it fits best. */
async function take(files: File[]): Promise<void> {
  const opened = await open(lane, files, form.value?.game.data);
  if (!opened) return;
  const [data, ...others] = opened.data;
  const known = [...(checkedData.value ? [checkedData.value] : []), ...games.value].map(alone);
  const bases = data ? [alone(add(data))] : [...(form.value ? [form.value.game] : []), ...known];
  const patches = [...others, ...opened.patches];
  const candidates = bases.map((it) => ({ ...it, patches: renewed(it.patches, patches) }));
  const [[record], [log]] = [opened.records, opened.logs];
  const game =
    log && !record && !data
      ? await lane.call("recognise", { log, games: candidates })
      : candidates[0];
  const file = record ?? log;
  if (game && file) show({ kind: "file", game, file, line: 0 });
  else if (game)
    show({ kind: "seed", game, flags: { ...NO_FLAGS, seed: form.value?.flags.seed ?? "" } });
}

const onFiles = (files: File[]) => void take(files);

export function BattleScreen() {
  useSignalEffect(() => {
    const subject = showing.value?.subject;
    if (!subject) return;
    let isCurrent = true;
    const link = subject.kind === "seed" ? linkTo(subject.game, subject.flags) : "#battle";
    void Promise.resolve(link).then((it) => isCurrent && history.replaceState(null, "", it));
    return () => (isCurrent = false);
  });
  return (
    <>
      <div class="heading">
        <h1>Watch a battle, or step in</h1>
        <FileButton multiple onFiles={onFiles}>
          Open a log or record
        </FileButton>
      </div>
      <LaneStatus lane={lane} doing="Playing" />
      {frame.value && (
        <div class="battle">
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
      <DropZone onFiles={onFiles} words="Drop a log, a record or a data file" />
    </>
  );
}
