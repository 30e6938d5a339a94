import { useSignalEffect } from "@preact/signals";
import { BattleScreen } from "./battle/screen";
import { CheckScreen } from "./check/screen";
import { DesignScreen } from "./design/screen";
import { dismissFileNotices, fileLane, fileNotices } from "./lib/files";
import { SCREENS, screen } from "./lib/screen";
import { aText, shared, unsaved } from "./lib/stored";
import { Creature } from "./ui/creature";
import { Select } from "./ui/fields";
import { LaneStatus } from "./ui/lane-status";
import { Notices } from "./ui/notices";

const TITLES = { check: "Check", battle: "Battle", design: "Design" };
const VIEWS = { check: CheckScreen, battle: BattleScreen, design: DesignScreen };

const theme = shared("theme", aText("system"));

// What was said of files on one screen means nothing on the next.
screen.subscribe(dismissFileNotices);

export function App() {
  const View = VIEWS[screen.value];
  useSignalEffect(() => {
    document.documentElement.dataset.theme = theme.value;
    document.title = `${TITLES[screen.value]} · Mokepon`;
  });
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <Creature name="Mokepon" types={["FIRE"]} />
          Mokepon
        </span>
        <nav aria-label="Screens">
          {SCREENS.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === screen.value && "page"}>
              {TITLES[name]}
            </a>
          ))}
        </nav>
        <Select
          label="Theme"
          hideLabel
          value={theme.value}
          options={[
            ["system", "Auto"],
            ["light", "Light"],
            ["dark", "Dark"],
          ]}
          onChange={(value) => (theme.value = value)}
        />
      </header>
      <main tabIndex={-1}>
        {unsaved.value.size > 0 && (
          <p class="notice warning" role="alert">
            The browser would not store {[...unsaved.value].join(" or ")}, which will not survive a
            reload. Download what you want to keep.
          </p>
        )}
        <div class="pinned">
          <LaneStatus lane={fileLane} doing="Reading" onDismiss={() => fileLane.clear()} />
          <div class="lane" role="alert">
            <Notices notices={fileNotices.value} onDismiss={dismissFileNotices} />
          </div>
        </div>
        <View />
      </main>
      <footer>
        Everything runs in this page, and nothing leaves your computer. The type is Bricolage
        Grotesque, by its project’s authors, under the SIL Open Font License 1.1.
      </footer>
    </>
  );
}
