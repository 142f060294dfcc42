package workbook.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.run.checkers.AnswerChecker;
import workbook.run.workers.ScriptLimits;
import workbook.run.workers.WorkerSlot;
import workbook.study.progress.NextSteps;
import workbook.study.terminal.AnswerWatcher;
import workbook.study.terminal.Coach;

@Command(
    name = "check",
    description = "Check your answers.",
    footer = "%nExample: ./workbook check --watch total-as-of")
final class CheckCommand extends StudentCommand {
  @Parameters(
      paramLabel = "EXERCISE",
      description =
          "Exercises, or lessons for all of theirs. By default, all that you have started.")
  List<String> names = List.of();

  @Option(names = "--watch", description = "Check on each save, and move on when an answer passes.")
  boolean watch;

  @Mixin SeedOption seed = new SeedOption();
  @Mixin LimitOptions options = new LimitOptions();

  @Override
  ExitCode run() {
    Exercises exercises = exercises();
    List<Exercise> named = names.isEmpty() ? List.of() : exercises.select(names);
    Coach coach = coach();
    ScriptLimits limits = options.forAnswers();
    AnswerChecker answerChecker = new AnswerChecker(context().installation(), limits, seed.value);
    try (WorkerSlot slot = options.slot(context(), limits)) {
      return watch
          ? watch(
              exercises,
              named,
              coach,
              new AnswerWatcher(coach, answerChecker, slot, AnswerWatcher.Keys.of(console().in())))
          : once(exercises, named, coach, exercise -> coach.check(exercise, answerChecker, slot));
    }
  }

  private ExitCode once(
      Exercises exercises, List<Exercise> named, Coach coach, Predicate<Exercise> check) {
    List<Exercise> chosen =
        named.isEmpty() ? exercises.all().stream().filter(coach.work()::started).toList() : named;
    if (chosen.isEmpty()) {
      chosen = List.of(exercise(null, exercises, coach));
    }
    int passed = 0;
    for (Exercise exercise : chosen) {
      if (coach.work().started(exercise)) {
        console().progress("Checking " + exercise.id() + " …");
        passed += check.test(exercise) ? 1 : 0;
      } else {
        coach.setTask(exercise);
        console().out().println("Next: " + coach.command("check --watch " + exercise.id()) + "\n");
      }
    }
    if (chosen.size() > 1) {
      console().out().println(passed + " of " + chosen.size() + " passed.");
    }
    if (passed == chosen.size()) {
      coach.sayWhatIsNext(exercises);
    }
    return ExitCode.of(passed == chosen.size());
  }

  /**
   * Several named exercises are all that is watched. From one or none, it goes on with the course.
   */
  private ExitCode watch(
      Exercises exercises, List<Exercise> named, Coach coach, AnswerWatcher loop) {
    Deque<Exercise> left =
        new ArrayDeque<>(named.isEmpty() ? List.of(exercise(null, exercises, coach)) : named);
    while (!left.isEmpty()) {
      Exercise exercise = left.remove();
      if (loop.until(exercise) == AnswerWatcher.End.QUIT) {
        break;
      }
      NextSteps nextSteps = new NextSteps(exercises, coach.work().progress());
      for (Exercise next :
          nextSteps.exerciseAfter(exercise).filter(unused -> named.size() <= 1).stream().toList()) {
        if (!next.lesson().equals(exercise.lesson()) && !nextSteps.isRead(next.lesson())) {
          coach
              .screen()
              .say(
                  "The next exercise builds on lesson "
                      + next.lesson().number()
                      + ". To read that first, quit with q and type: "
                      + coach.command("learn " + next.lesson().number()));
        }
        left.add(next);
      }
    }
    coach.sayWhatIsNext(exercises);
    return ExitCode.DONE;
  }
}
