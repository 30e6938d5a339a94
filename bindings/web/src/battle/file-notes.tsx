import { diagnoseFile } from "../check/state";
import { Notices, Quote, Reasons } from "../ui/notices";
import { seek, show, showing } from "./state";

/** Which battle of a file is on show, and what is wrong in it. */
export function FileNotes() {
  if (showing.value?.subject.kind !== "file") return null;
  const { subject, timeline, finding } = showing.value;
  const turnTo = (by: number, words: string) => {
    const line = timeline.battles[timeline.index + by];
    return (
      <button
        type="button"
        aria-disabled={!line}
        onClick={() => line && show({ subject: { ...subject, line } })}
      >
        {words}
      </button>
    );
  };
  const [{ length }, { data, patches }] = [timeline.battles, subject.game];
  const firstUnfollowed = timeline.rest[0]?.[0];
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
      {timeline.battles.length > 0 && (
        <p class="soft">
          The sums are those of {[data, ...patches].map((it) => it.name).join(" with ")}.{" "}
          {firstUnfollowed !== undefined &&
            `Those rules cannot follow this battle from line ${firstUnfollowed} on, so the stage stops there with their figures, and the log goes on in the program’s own lines.`}
        </p>
      )}
      <Notices notices={finding ? [] : timeline.notices} />
      {!finding && timeline.battles.length > 0 && timeline.notices.length > 0 && (
        <div>
          <button type="button" onClick={() => diagnoseFile(subject.file, subject.game)}>
            Find what rules this log follows
          </button>
        </div>
      )}
    </section>
  );
}
