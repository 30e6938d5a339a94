// A creature's looks, from nothing but its name and its types.

/** Words that designers often use for a type, and the hue that each calls to mind. */
const HUES: [RegExp, number][] = [
  [/fire|flame|ember|lava/i, 40],
  [/lightning|electr|spark|storm/i, 98],
  [/plant|grass|thorn|leaf|wood/i, 145],
  [/gale|wind|air|sky/i, 180],
  [/ice|frost|snow/i, 215],
  [/water|tide|sea/i, 250],
  [/iron|steel|metal/i, 280],
  [/undead|ghost|poison|dark/i, 315],
  [/stone|rock|earth|ground/i, 70],
  [/normal/i, 0],
];

/** FNV-1a, with its bits mixed so that names which differ little look unlike. */
function hash(text: string): number {
  let sum = 0x811c9dc5;
  for (const letter of text) sum = Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  sum = Math.imul(sum ^ (sum >>> 15), 0x2c1b3c6d);
  return (sum ^ (sum >>> 13)) >>> 0;
}

export function hueOf(word: string): number {
  return HUES.find(([words]) => words.test(word))?.[1] ?? hash(word) % 360;
}

/** One of some parts, always the same for one name. */
export function pick<T>(name: string, part: string, parts: readonly [T, ...T[]]): T {
  return parts[hash(`${part} ${name}`) % parts.length] ?? parts[0];
}
