import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import javafx.beans.value.ObservableValue;

/**
 * Records what a JavaFX program's log box shows, for {@code mokepon diagnose}.
 *
 * <pre>{@code
 * BattleLog log = new BattleLog("battles.log");
 * log.watch(logBox.textProperty());   // once for each TextArea, Label or Text
 * log.beginBattle(terrain.name());    // before each battle's first line
 * }</pre>
 *
 * It adds to the file at once, so a crash or a closed window loses nothing.
 */
public final class BattleLog {
    private final Path file;
    private boolean isInLine;

    /** Starts the file afresh, so that it holds no battles of a fault that has since been mended. */
    public BattleLog(String file) {
        this.file = Path.of(file);
        write("", StandardOpenOption.TRUNCATE_EXISTING);
    }

    /** Says where the next battle is fought, which no log shows. */
    public void beginBattle(String terrain) {
        line("# terrain: " + terrain);
    }

    /** Records the box's text from now on, whether it grows, scrolls or is replaced. */
    public void watch(ObservableValue<String> text) {
        record("", text.getValue());
        text.addListener((box, before, now) -> record(before, now));
    }

    /** Records a line that the program shows in some other way. */
    public void line(String text) {
        endLine();
        write(text + "\n");
    }

    /** Records a crash, which {@code diagnose} reports with its line. */
    public void crash(Throwable error) {
        line("Exception in thread \"" + Thread.currentThread().getName() + "\" " + error);
        for (StackTraceElement frame : error.getStackTrace()) {
            line("\tat " + frame);
        }
    }

    private void record(String before, String now) {
        String shown = before == null ? "" : before;
        String text = now == null ? "" : now;
        int kept = keptLength(shown, text);
        if (kept == 0) {
            endLine();
        }
        write(text.substring(kept));
    }

    /** How much of the new text was there before. A box that scrolls has lost its first lines. */
    private static int keptLength(String before, String now) {
        int start = 0;
        while (!now.startsWith(before.substring(start))) {
            int lineEnd = before.indexOf('\n', start);
            if (lineEnd < 0) {
                return 0;
            }
            start = lineEnd + 1;
        }
        return before.length() - start;
    }

    private void endLine() {
        if (isInLine) {
            write("\n");
        }
    }

    private void write(String text) {
        if (!text.isEmpty()) {
            write(text, StandardOpenOption.APPEND);
            isInLine = !text.endsWith("\n");
        }
    }

    private void write(String text, StandardOpenOption how) {
        try {
            Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.WRITE, how);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
