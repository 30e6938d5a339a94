import { hueOf, pick } from "./looks";

// Every part is drawn for a creature that faces right, in a square of 100.
const BODIES = [
  "M50 30c19 0 31 15 31 33S69 90 50 90 19 81 19 63s12-33 31-33z",
  "M50 28c14 0 20 11 24 24 3 9 9 14 9 22 0 12-14 16-33 16S17 86 17 74c0-8 6-13 9-22 4-13 10-24 24-24z",
  "M38 31h24c13 0 19 8 19 20v19c0 13-6 20-19 20H38c-13 0-19-7-19-20V51c0-12 6-20 19-20z",
  "M50 32c22 0 36 14 36 34 0 17-14 24-36 24s-36-7-36-24c0-20 14-34 36-34z",
  "M50 29c20 0 30 11 30 26 0 20-12 35-30 35S20 75 20 55c0-15 10-26 30-26z",
] as const;
/** The left one; the right is its mirror. */
const EARS = [
  "M26 48 22 17l24 17z",
  "M33 42a11 11 0 1 1 10-9z",
  "M34 40C22 22 25 5 32 5s13 15 12 31z",
  "M31 44C17 38 13 27 17 17c4 10 12 14 24 16z",
  "M30 40C14 34 5 47 9 60c9-1 16-6 20-12z",
  "M38 36l-6-13a6 6 0 1 1 3-1l8 12z",
] as const;
const TAILS = [
  "M26 80C8 82 1 68 6 54c4 11 11 15 21 15z",
  "M24 79a10 10 0 1 1 0-9z",
  "M26 80 9 75l5-7L3 57l17 4-1 6 9 3z",
  "M26 74C16 72 12 62 3 62c0 8 4 11 1 22 9 0 13-4 22-3z",
] as const;
const CRESTS = [
  "M42 34c-4-9 4-12 5-22 6 5 6 9 6 11 2-1 3-3 4-6 5 7 4 13 1 17z",
  "M49 33c-5-12 2-20 14-21 2 11-3 18-11 21z",
  "M40 35l2-14 6 6 3-14 4 14 6-6 0 14z",
  "M44 34l7-22 6 22z",
  "",
] as const;
const MOUTHS = [
  "M50 66q5 6 10 0",
  "M48 66q3.5 5 7 0 3.5 5 7 0",
  "M51 68h8",
  "M50 65h10q0 7-5 7t-5-7z",
] as const;
const MARKS = [
  "M36 89c-1-9 6-15 18-15s18 6 16 14c-9 3-25 3-34 1z",
  "M30 70a4 4 0 1 0 .1 0zM39 78a3 3 0 1 0 .1 0zM29 58a2.5 2.5 0 1 0 .1 0z",
  "M44 34l3 9 3-10zM52 33l3 10 3-9z",
] as const;

export function Creature({ name, types }: { name: string; types: string[] }) {
  const [first = name, second] = types;
  const hue = hueOf(first) + pick(name, "tint", [-14, -7, 0, 7, 14]);
  const style = { "--hue": hue, "--trim": second ? hueOf(second) : hue + 35 };
  const ear = pick(name, "ears", EARS);
  const eye = pick(name, "eyes", [4.5, 5.5, 6.5]);
  const frown = pick(name, "brows", [0, 0, 3, -2]);
  return (
    <svg class="creature" viewBox="0 0 100 100" style={style} aria-hidden="true">
      <path class="trim" d={pick(name, "tail", TAILS)} />
      <path class="trim" d={pick(first, "crest", CRESTS)} />
      <path class="coat" d={ear} />
      <path class="coat" d={ear} transform="matrix(-1 0 0 1 100 0)" />
      <ellipse class="trim" cx="37" cy="90" rx="9" ry="5.5" />
      <ellipse class="trim" cx="65" cy="90" rx="9" ry="5.5" />
      <path class="coat" d={pick(name, "body", BODIES)} />
      <path class="pale" d={pick(name, "marks", MARKS)} />
      {[43, 66].map((x, index) => (
        <g key={x}>
          <g class="eye">
            <ellipse cx={x} cy="56" rx={eye * 0.8} ry={eye} />
            <circle cx={x + 1.5} cy={56 - eye * 0.35} r={eye * 0.32} fill="#fff" />
          </g>
          <path class="line closed" d={`M${x - 4} 52l8 8m0-8l-8 8`} />
          {frown !== 0 && (
            <path
              class="line"
              d={`M${x - 4} ${index ? 45 + frown : 45}l8 ${index ? -frown : frown}`}
            />
          )}
        </g>
      ))}
      <path class="line" d={pick(name, "mouth", MOUTHS)} />
    </svg>
  );
}
