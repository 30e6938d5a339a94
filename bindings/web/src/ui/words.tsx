const LETTER = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]`;
const RIGHT_TO_LEFT = new RegExp(String.raw`(${LETTER}(?:[ \u200c\u200d]*${LETTER})*)`);

/** Text in which a name that is written from right to left cannot reorder the figures beside it. */
export function Words({ text }: { text: string }) {
  return text.split(RIGHT_TO_LEFT).map((part, at) => (at % 2 ? <bdi key={at}>{part}</bdi> : part));
}
