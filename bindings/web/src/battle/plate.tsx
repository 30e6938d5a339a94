import type { Member, Team } from "../../generated/engine";
import { Creature } from "../ui/creature";
import { hueOf } from "../ui/looks";

export function Plate({ side, team }: { side: "player" | "enemy"; team: Team }) {
  const { name, types } = team.fighter;
  const { pools, stats, block, counts, ground, tool, effects } = team.panel;
  const facts = block > 0 ? [...stats, { name: "block", now: block, first: 0 }] : stats;
  const badges = [ground?.[0], tool, ...effects].filter((badge) => !!badge);
  return (
    <div class={`plate ${side}`} role="group" aria-label={`The ${side}`}>
      <div class="name">
        <h2 title={name}>{name}</h2>
        {types.map((type) => (
          <span key={type} class="type" style={{ "--hue": hueOf(type) }}>
            {type}
          </span>
        ))}
      </div>
      {pools.map(({ name, now, first }) => (
        <Bar key={name} label={name} value={now} most={first} />
      ))}
      <p class="facts">
        {facts.map(({ name, now, first }) => (
          <span key={name} class={now !== first ? (now > first ? "up" : "down") : ""}>
            {name} <b>{now}</b>
            {now !== first && ` (${now > first ? "+" : ""}${now - first})`}{" "}
          </span>
        ))}
        {counts.map((count) => (
          <span key={count}>{count} </span>
        ))}
      </p>
      <p class="badges">
        {badges.map(({ text, about, helps }, index) => (
          <span key={index} class={helps ? "badge good" : "badge bad"} title={about}>
            {text}
          </span>
        ))}
      </p>
      {team.bench.length > 0 && (
        <ul class="bench" aria-label="Bench">
          {team.bench.map((member, index) => (
            <Reserve key={index} member={member} />
          ))}
        </ul>
      )}
    </div>
  );
}

function Bar({ label, value, most }: { label: string; value: number; most: number }) {
  return (
    <div
      class={label === "hp" ? "bar hp" : "bar pool"}
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={0}
      aria-valuemax={most}
      aria-valuetext={`${value} of ${most}`}
    >
      <span>{label}</span>
      <Track value={value} most={most} />
      <span>
        <b>{value}</b>/{most}
      </span>
    </div>
  );
}

function Track({ value, most }: { value: number; most: number }) {
  return <span class="track" style={{ "--value": value, "--most": most }} />;
}

function Reserve({ member: { name, types, hp, maxHp } }: { member: Member }) {
  const words = hp === 0 ? `${name}, fainted` : `${name}, ${hp} of ${maxHp} hp`;
  return (
    <li class={hp === 0 ? "fainted" : "hp"} title={words}>
      <Creature name={name} types={types} />
      <Track value={hp} most={maxHp} />
      <span class="unseen">{words}</span>
    </li>
  );
}
