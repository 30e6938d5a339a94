import java.util.List;
import java.util.Random;

/** Plays a program's battles at random, so that a few hundred of them try every rule. */
public final class BattleDriver {
    /** Some programs have battles that never end. A log that stops early is still checked. */
    private static final int TURN_LIMIT = 100;
    /** The player uses an item before one skill in so many. */
    private static final int ITEM_ODDS = 12;

    /**
     * What the driver needs of a program. Get the creatures, terrains and items from the program's
     * own loader, and act through the handlers of its own buttons: a fault in either is then in the
     * log, as it is in the game.
     */
    public interface Program {
        List<String> creatures();

        List<String> terrains();

        /** Starts a battle of two fresh creatures, with one of each item in the player's bag. */
        void begin(String player, String enemy, String terrain);

        boolean isOver();

        /** What each skill button that is enabled does. It plays the enemy's answer too. */
        List<Runnable> skills();

        /** What each item button that is enabled does. */
        List<Runnable> items();
    }

    private final Program program;
    private final BattleLog log;
    private final Random random;

    public BattleDriver(Program program, BattleLog log, Random random) {
        this.program = program;
        this.log = log;
        this.random = random;
    }

    /** Call this on the JavaFX thread if the program touches its window. */
    public void play(int battles) {
        for (int battle = 0; battle < battles; battle++) {
            try {
                playOne();
            } catch (RuntimeException | StackOverflowError error) {
                log.crash(error);
            }
        }
    }

    private void playOne() {
        String terrain = anyOf(program.terrains());
        log.beginBattle(terrain);
        program.begin(anyOf(program.creatures()), anyOf(program.creatures()), terrain);
        for (int turn = 0; turn < TURN_LIMIT && !program.isOver(); turn++) {
            if (!program.items().isEmpty() && random.nextInt(ITEM_ODDS) == 0) {
                anyOf(program.items()).run();
            }
            if (program.isOver() || program.skills().isEmpty()) {
                return;
            }
            anyOf(program.skills()).run();
        }
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
