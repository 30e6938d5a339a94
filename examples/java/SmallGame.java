import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * A part of the classic game, written as a JavaFX program is, but with no window. It shows how to
 * connect {@link BattleLog} and {@link BattleDriver}.
 */
public final class SmallGame implements BattleDriver.Program {
    private static final Map<String, Integer> COSTS = Map.of("Bite", 1, "Tackle", 5, "Wait", -2);
    private static final List<String> REMARKS = List.of(
            "They get a little more bored.",
            "They wonder if this is a good strategy.",
            "They think about what they will have for dinner.");

    /** Stands for a TextArea's textProperty(). */
    private final StringProperty logBox = new SimpleStringProperty("");
    private final Properties data = new Properties();
    private final Random dice = new Random(1);
    /** A fault to find: Wait may then take energy past its maximum. */
    private final boolean overfills;
    private Fighter player;
    private Fighter enemy;
    private boolean hasTonic;

    private SmallGame(Path dataFile, boolean overfills) throws IOException {
        try (Reader reader = Files.newBufferedReader(dataFile)) {
            data.load(reader);
        }
        this.overfills = overfills;
    }

    /** Takes the data file, the log to write, and perhaps the word "overfills". */
    public static void main(String[] args) throws IOException {
        SmallGame game = new SmallGame(Path.of(args[0]), List.of(args).contains("overfills"));
        BattleLog log = new BattleLog(args[1]);
        log.watch(game.logBox);
        new BattleDriver(game, log, new Random(2)).play(100);
    }

    private final class Fighter {
        final String section;
        final String name;
        final double factor;
        int hp;
        int energy;

        Fighter(String name, String terrain) {
            this.name = name;
            section = "mokepon." + creatures().indexOf(name) + ".";
            boolean isFire = data.getProperty(section + "type").equals("FIRE");
            factor = isFire ? Map.of("forest", 1.5, "water", 0.5).getOrDefault(terrain, 1.0) : 1.0;
            hp = stat("hp");
            energy = stat("energy");
        }

        int stat(String stat) {
            long scaled = Math.round(factor * Integer.parseInt(data.getProperty(section + stat)));
            return (int) Math.min(scaled, stat.equals("hp") ? 1000 : 100);
        }

        List<String> affordable() {
            List<String> skills = new ArrayList<>(List.of(data.getProperty(section + "skills").split(" \\| ")));
            skills.removeIf(skill -> COSTS.get(skill) > energy);
            return skills;
        }
    }

    @Override
    public List<String> creatures() {
        List<String> names = new ArrayList<>();
        while (data.containsKey("mokepon." + names.size() + ".name")) {
            names.add(data.getProperty("mokepon." + names.size() + ".name"));
        }
        return names;
    }

    @Override
    public List<String> terrains() {
        return List.of("path", "forest", "water");
    }

    @Override
    public void begin(String playerName, String enemyName, String terrain) {
        player = new Fighter(playerName, terrain);
        enemy = new Fighter(enemyName, terrain);
        hasTonic = true;
        logBox.set("Player chose " + playerName + ". Began a fight against enemy " + enemyName + "!");
    }

    @Override
    public boolean isOver() {
        return player.hp <= 0 || enemy.hp <= 0;
    }

    @Override
    public List<Runnable> skills() {
        return player.affordable().stream().<Runnable>map(skill -> () -> playTurn(skill)).toList();
    }

    @Override
    public List<Runnable> items() {
        return hasTonic ? List.of(this::useTonic) : List.of();
    }

    private void useTonic() {
        hasTonic = false;
        player.hp = player.stat("hp");
        show("You used your Health Tonic on " + player.name + ". It healed you to max hp!");
    }

    private void playTurn(String skill) {
        use("Player's ", player, skill, enemy);
        if (enemy.hp <= 0) {
            show("Enemy's " + enemy.name + " fainted!\nYou win");
            return;
        }
        List<String> choices = enemy.affordable();
        use("Enemy ", enemy, choices.get(dice.nextInt(choices.size())), player);
        if (player.hp <= 0) {
            show("Player's " + player.name + " fainted!\nYou lose");
        }
    }

    private void use(String whose, Fighter user, String skill, Fighter target) {
        show(whose + user.name + " used " + skill + "!");
        user.energy -= COSTS.get(skill);
        if (!overfills) {
            user.energy = Math.min(user.energy, user.stat("energy"));
        }
        int aim = user.stat("accuracy") * user.stat("accuracy");
        if (skill.equals("Wait")) {
            show(REMARKS.get(dice.nextInt(REMARKS.size())));
        } else if (dice.nextInt(aim + target.stat("dodge") * target.stat("dodge")) >= aim) {
            show("But they missed.");
        } else {
            int power = skill.equals("Tackle") ? 2 : 1;
            int damage = power * user.stat("strength") * 50 / target.stat("defence");
            target.hp -= damage;
            show("Hit " + target.name + " for " + damage + " damage!");
        }
    }

    /** The box has room for eight lines, so the oldest scroll away. */
    private void show(String message) {
        List<String> lines = (logBox.get() + "\n" + message).lines().toList();
        logBox.set(String.join("\n", lines.subList(Math.max(0, lines.size() - 8), lines.size())));
    }
}
