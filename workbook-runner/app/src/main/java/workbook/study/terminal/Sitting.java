package workbook.study.terminal;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import workbook.base.Console;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.course.LessonFolder;
import workbook.course.Script;
import workbook.render.text.LessonPrinter;
import workbook.run.checkers.AnswerChecker;
import workbook.run.workers.ScriptLimits;
import workbook.run.workers.WorkerSlot;

/** One run of {@code learn}: a lesson, its exercises, and what to do next. */
public final class Sitting implements AutoCloseable {
  private final Keyboard keyboard;
  private final Pager pager;
  private final LessonPrinter unpaged;
  private final Coach coach;

  /** The {@code coaches} make this student's coach for a given screen. */
  public Sitting(Console console, Function<LessonPrinter, Coach> coaches) {
    Path history = coaches.apply(new LessonPrinter(console)).work().folder().resolve(".history");
    this.keyboard = Keyboard.of(console, history);
    this.pager = new Pager(console.out(), keyboard::rows, keyboard::columns);
    this.unpaged = new LessonPrinter(console, keyboard::columns);
    Console paged =
        new Console(console.in(), pager, console.err(), console.terminal(), console.colour());
    this.coach = coaches.apply(new LessonPrinter(paged, keyboard::columns));
  }

  /** Whether someone is there to press Ctrl-C. */
  public boolean interactive() {
    return keyboard.interactive();
  }

  /** Steps through a lesson, and tells whether the student wants to go on after it. */
  public boolean read(
      LessonFolder lesson, Exercises exercises, WorkerSlot slot, ScriptLimits limits) {
    Script script = lesson.script(limits.scriptBytes());
    Bench bench = new Bench(lesson, script, slot, limits, keyboard);
    try (bench) {
      Desk desk = new Desk(keyboard, pager, coach.screen(), unpaged, bench);
      pager.pauseWith(() -> desk.pause("for more"));
      return new Walk(lesson, script, coach, desk, bench)
          .run(open(lesson, exercises).isEmpty() ? "to finish" : "for the exercises");
    } finally {
      pager.pauseWith(() -> {});
      bench
          .scratch()
          .filter(unused -> slot.keepsScratch())
          .ifPresent(
              folder ->
                  unpaged.console().progress("The catalog and warehouse are kept in " + folder));
    }
  }

  /** Watches each exercise of the lesson that has not passed, until the student quits. */
  public void practise(
      LessonFolder lesson, Exercises exercises, AnswerChecker answerChecker, WorkerSlot slot) {
    AnswerWatcher watch =
        new AnswerWatcher(
            coach,
            answerChecker,
            slot,
            millis -> {
              pager.caughtUp();
              return keyboard.poll(millis);
            });
    pager.pauseWith(this::more);
    try {
      for (Exercise exercise : open(lesson, exercises)) {
        if (watch.until(exercise) == AnswerWatcher.End.QUIT) {
          break;
        }
      }
    } catch (Leave e) {
      // They quit in the middle of a text.
    } finally {
      pager.pauseWith(() -> {});
    }
  }

  private void more() {
    String keys = unpaged.console().paint(Console.Style.STRONG, "Enter for more");
    if (keyboard.read(keys, Keyboard.Language.WORDS).orElse("q").strip().matches(":?(q|quit)")) {
      throw new Leave(Leave.To.EXIT);
    }
  }

  private List<Exercise> open(LessonFolder lesson, Exercises exercises) {
    Set<String> passed = coach.work().progress().passed();
    return exercises.after(lesson).stream().filter(e -> !passed.contains(e.id())).toList();
  }

  public void sayWhatIsNext(Exercises exercises) {
    unpaged.say("Your progress is saved.");
    coach.sayWhatIsNext(exercises);
  }

  @Override
  public void close() {
    keyboard.close();
  }
}
