import { useSignalEffect } from "@preact/signals";
import { BattleScreen } from "./battle/screen";
import { CheckScreen } from "./check/screen";
import { DesignScreen } from "./design/screen";
import { SCREENS, screen } from "./lib/screen";
import { isText, stored, unsaved } from "./lib/stored";
import { Creature } from "./ui/creature";
import { Select } from "./ui/fields";

const TITLES = { check: "Check", battle: "Battle", design: "Design" };
const VIEWS = { check: CheckScreen, battle: BattleScreen, design: DesignScreen };

const theme = stored("theme", "system", isText);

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
            The browser would not store your latest changes, so they will not survive a reload.
            Download your data to keep it.
          </p>
        )}
        <View />
      </main>
      <footer>
        Everything runs in this page, and nothing leaves your computer. The type is Bricolage
        Grotesque, by its project’s authors, under the SIL Open Font License 1.1.
      </footer>
    </>
  );
}
