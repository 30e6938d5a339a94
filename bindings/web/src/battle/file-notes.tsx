import { Notices, Quote, Reasons } from "../ui/notices";
import { seek, show, showing } from "./state";

/** Which battle of a file is on show, and what is wrong in it. */
export function FileNotes() {
  if (showing.value?.subject.kind !== "file") return null;
  const { subject, timeline, finding } = showing.value;
  const turnTo = (by: number, words: string) => {
    const line = timeline.battles[timeline.index + by];
    return (
      <button type="button" disabled={!line} onClick={() => line && show({ ...subject, line })}>
        {words}
      </button>
    );
  };
  const { length } = timeline.battles;
  return (
    <section class="card stack" aria-label="The file">
      <div class="row">
        <h2 class="grow">
          {subject.file.name}
          {length > 1 && <span class="soft">{` battle ${timeline.index + 1} of ${length}`}</span>}
        </h2>
        {length > 1 && turnTo(-1, "Previous")}
        {length > 1 && turnTo(1, "Next")}
      </div>
      {finding?.place && (
        <div class="notice warning">
          <p>{finding.summary}</p>
          <Quote place={finding.place} onPlace={() => seek(timeline.focus)} />
          <Reasons reasons={finding.reasons} />
        </div>
      )}
      {subject.game.patches.length > 0 && timeline.battles.length > 0 && (
        <p class="soft">
          It is shown under {subject.game.patches.map((patch) => patch.name).join(" and ")}, so the
          sums are the program’s own.
        </p>
      )}
      <Notices notices={timeline.notices} />
    </section>
  );
}
