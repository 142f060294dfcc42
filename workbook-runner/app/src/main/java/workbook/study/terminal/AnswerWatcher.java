package workbook.study.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import workbook.base.Hash;
import workbook.course.Exercise;
import workbook.run.checkers.AnswerChecker;
import workbook.run.workers.WorkerSlot;
import workbook.study.progress.WorkFolder;

/** Checks an answer each time that it is saved, until it passes. */
public final class AnswerWatcher {
  private static final long POLL_MILLIS = 25;

  private final Coach coach;
  private final AnswerChecker answerChecker;
  private final WorkerSlot slot;
  private final Keys keys;

  /** The lines that the student types while watching. */
  public interface Keys {
    /** The next line, or nothing if none comes in this time. */
    Optional<String> poll(long millis) throws InterruptedException;

    /** Reads lines from a stream. When that ends, the watch goes on without keys. */
    static Keys of(InputStream in) {
      BlockingQueue<String> lines = new LinkedBlockingQueue<>();
      Thread reader =
          new Thread(
              () ->
                  new java.util.Scanner(in, UTF_8).useDelimiter("\n").forEachRemaining(lines::add),
              "keys");
      reader.setDaemon(true);
      reader.start();
      return millis -> Optional.ofNullable(lines.poll(millis, TimeUnit.MILLISECONDS));
    }
  }

  /** How the work on one exercise ended. */
  public enum End {
    PASSED,
    SKIPPED,
    QUIT
  }

  /** A file as it is at one moment. Its content counts, as editors may save by renaming. */
  private record Saved(FileTime time, String hash) {}

  public AnswerWatcher(Coach coach, AnswerChecker answerChecker, WorkerSlot slot, Keys keys) {
    this.coach = coach;
    this.answerChecker = answerChecker;
    this.slot = slot;
    this.keys = keys;
  }

  public End until(Exercise exercise) {
    slot.startAhead();
    coach.setTask(exercise);
    Path file = coach.work().answerFile(exercise);
    Optional<Saved> checked = look(file);
    boolean untouched =
        checked.isPresent()
            && Arrays.equals(WorkFolder.bytesOf(file), exercise.starter().text().getBytes(UTF_8));
    if (!untouched && check(exercise)) {
      return End.PASSED;
    }
    prompt(file);
    try {
      for (Optional<Saved> last = checked; ; ) {
        String key = keys.poll(POLL_MILLIS).map(String::strip).orElse("");
        if (key.matches(":?(q|quit|s|skip)")) {
          return key.contains("q") ? End.QUIT : End.SKIPPED;
        } else if (key.matches(":?(h|hint)")) {
          coach.hint(exercise);
          prompt(file);
        }
        Optional<Saved> now = look(file);
        // The same in two looks in a row, so that a save that is half done is not checked.
        boolean saved = now.isPresent() && now.equals(last) && !now.equals(checked);
        if (saved || key.matches(":?(c|check)")) {
          checked = now;
          if (check(exercise)) {
            return End.PASSED;
          }
          prompt(file);
        }
        last = now;
      }
    } catch (InterruptedException e) {
      return End.QUIT;
    }
  }

  private boolean check(Exercise exercise) {
    coach.screen().console().progress("Checking " + exercise.id() + " …");
    boolean passed = coach.check(exercise, answerChecker, slot);
    slot.startAhead();
    return passed;
  }

  private void prompt(Path file) {
    coach
        .screen()
        .console()
        .progress(
            "Watching "
                + coach.work().shown(file)
                + ". Each save checks it.\nOr type, with Enter: h hint · c check · s skip · q quit");
  }

  private Optional<Saved> look(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(answerChecker.limits().scriptBytes());
      return Optional.of(
          new Saved(Files.getLastModifiedTime(file), Hash.of(HexFormat.of().formatHex(start))));
    } catch (IOException e) {
      // An editor has moved it away, and is about to put the new one in its place.
      return Optional.empty();
    }
  }
}
