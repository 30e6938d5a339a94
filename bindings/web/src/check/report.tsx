import type { Diagnosis, Finding } from "../../generated/engine";
import { download } from "../lib/files";
import { problem } from "../lib/problem";
import { Notices, Quote, Reasons } from "../ui/notices";
import { Words } from "../ui/words";
import { data, patches, watch } from "./state";

export function Report({ diagnosis }: { diagnosis: Diagnosis }) {
  const { program, breaksRules, verdict, lawful, patch, findings, untested, unread } = diagnosis;
  return (
    <>
      <section class={`card stack verdict ${breaksRules ? "bad" : "good"}`} aria-label="Verdict">
        <p class="soft">
          {diagnosis.example
            ? "A program with a few slips, until you add logs of your own"
            : `${program}, against ${[data.value, ...patches.value].map((it) => it.name).join(" with ")}`}
        </p>
        <div role="status">
          <h2>{diagnosis.example ? `Example: ${verdict}` : verdict}</h2>
          <p>{lawful}</p>
        </div>
        <div class="row">
          {patch && (
            <button type="button" class="primary" onClick={() => download(patch)}>
              Download the patch
            </button>
          )}
          <button type="button" onClick={() => watch()}>
            Watch its battles
          </button>
        </div>
      </section>
      <Notices
        notices={unread.map((why) => ({ ...problem(`not checked: ${why}`), severity: "warning" }))}
      />
      {findings.length > 0 && (
        <ol class="stack findings" aria-label="Findings">
          {findings.map((finding, index) => (
            <FindingCard key={index} finding={finding} />
          ))}
        </ol>
      )}
      {untested.length > 0 && (
        <details class="card">
          <summary>What these logs leave open ({untested.length})</summary>
          <p class="soft">They would also fit each of the following. Its battle would tell.</p>
          <ul class="stack">
            {untested.map(({ summary, command, decisive }, index) => (
              <li key={index}>
                {summary} {!decisive && "Only the chances differ."}
                <code class="command">{command}</code>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function FindingCard({ finding }: { finding: Finding }) {
  const { kind, battles, summary, rule, houseRule, place, reasons } = finding;
  return (
    <li class="card stack">
      <p class="row">
        <span class={kind === "wording" ? "badge" : "badge bad"}>{kind}</span>
        <span class="soft">{battles}</span>
      </p>
      <h3>
        <Words text={summary} />
      </h3>
      {rule && <p>The rule: {rule}</p>}
      {houseRule && (
        <p>
          That is the house rule <code>{houseRule}</code>.
        </p>
      )}
      {place && (
        <>
          <div class="notice">
            <Quote place={place} />
            <Reasons reasons={reasons} />
          </div>
          <div>
            <button type="button" onClick={() => watch(finding)}>
              See line {place.line} in its battle
            </button>
          </div>
        </>
      )}
    </li>
  );
}
