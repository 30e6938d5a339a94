import { useLayoutEffect, useRef } from "preact/hooks";
import { shared } from "../lib/stored";
import { Words } from "../ui/words";
import { Sharing } from "./sharing";
import { cursor, frames, isAtEnd, play, seek, showing } from "./state";

/** The latest frames that are listed, so that a long battle scrubs as quickly as a short one. */
const LISTED = 200;

const showsSums = shared("sums", { first: true, read: (kept) => kept !== false });

export function Log() {
  const list = useRef<HTMLOListElement>(null);
  const first = Math.max(0, cursor.value + 1 - LISTED);
  const rest = (isAtEnd.value && !play.value && showing.value?.timeline.rest) || [];
  const sought = showing.value?.finding?.place?.line;
  useLayoutEffect(() => {
    const all = list.current;
    const target = all?.querySelector("mark") ?? all?.querySelector<HTMLElement>(".rest");
    all?.scrollTo(0, target ? target.offsetTop - all.clientHeight / 2 : all.scrollHeight);
  });
  return (
    <section class="card log" aria-labelledby="log-title">
      <div class="row">
        <h2 id="log-title" class="grow">
          Log
        </h2>
        <label class="toggle">
          <input
            type="checkbox"
            checked={showsSums.value}
            onChange={(event) => (showsSums.value = event.currentTarget.checked)}
          />
          Show the sums
        </label>
      </div>
      <ol ref={list} tabIndex={0} aria-label="The log so far">
        {first > 0 && (
          <li class="soft">The lines before these are further back, and in the download.</li>
        )}
        {frames.value.slice(first, cursor.value + 1).map(({ line, lines }, index) => (
          <li
            key={first + index}
            aria-current={first + index === cursor.value && "step"}
            onDblClick={() => seek(first + index)}
          >
            {line !== undefined && <span class="number">line {line}</span>}
            {lines
              .filter(({ kind }) => showsSums.value || kind === "headline" || kind === "detail")
              .map(({ text, kind, tone }, index) => (
                <p key={index} class={`${kind} ${tone}`}>
                  <Words text={text} />
                </p>
              ))}
          </li>
        ))}
        {rest.length > 0 && (
          <li class="rest">
            <p class="soft">The program goes on, where the rules cannot follow:</p>
            {rest.map(([line, text]) => (
              <p key={line}>
                <span class="number">line {line}</span>
                {line === sought ? <mark>{text}</mark> : text}
              </p>
            ))}
          </li>
        )}
      </ol>
      <Sharing />
    </section>
  );
}
