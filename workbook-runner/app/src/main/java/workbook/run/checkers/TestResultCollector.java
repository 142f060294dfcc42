package workbook.run.checkers;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Collects test results. A test counts as passed only when JUnit has said so. */
final class TestResultCollector implements TestExecutionListener {
  private final CompiledChecker checker;
  private final Map<String, TestState> methods = new LinkedHashMap<>();
  private final List<String> faults = new ArrayList<>();

  private static final class TestState {
    final TestIdentifier test;
    final Method method;
    boolean casePassed;
    boolean finished;
    @Nullable Throwable failure;

    TestState(TestIdentifier test, Method method) {
      this.test = test;
      this.method = method;
    }
  }

  TestResultCollector(CompiledChecker checker) {
    this.checker = checker;
  }

  synchronized void expect(TestPlan plan) {
    plan.getRoots().forEach(root -> expect(plan, root));
  }

  private void expect(TestPlan plan, TestIdentifier node) {
    if (node.getSource().orElse(null) instanceof MethodSource source) {
      methods.put(node.getUniqueId(), new TestState(node, source.getJavaMethod()));
    }
    plan.getChildren(node).forEach(child -> expect(plan, child));
  }

  @Override
  public synchronized void executionSkipped(TestIdentifier test, String reason) {
    skipped(test);
  }

  private void skipped(TestIdentifier test) {
    fault(
        checker.name()
            + ": "
            + test.getDisplayName()
            + " was skipped, which proves nothing. Make it run, or remove it.");
  }

  @Override
  public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
    TestState entry =
        methods.values().stream()
            .filter(
                candidate -> test.getUniqueIdObject().hasPrefix(candidate.test.getUniqueIdObject()))
            .findFirst()
            .orElse(null);
    Throwable failure = result.getThrowable().orElse(null);
    if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
      skipped(test);
    } else if (entry == null) {
      if (failure != null) {
        fault(
            "The checker's set-up or clean-up failed at "
                + CheckerReport.describe(checker, failure));
      }
    } else {
      entry.failure = entry.failure == null ? failure : entry.failure;
      entry.casePassed |= test.isTest() && failure == null;
      entry.finished |= test.equals(entry.test);
    }
  }

  synchronized void fault(String fault) {
    faults.add(fault);
  }

  /** Tests that never finished fail with {@code unfinished}. */
  synchronized CheckerReport report(Throwable unfinished) {
    List<CheckerReport.Result> results = new ArrayList<>();
    for (TestState entry : methods.values()) {
      Throwable failure =
          entry.failure != null || (entry.finished && entry.casePassed)
              ? entry.failure
              : unfinished;
      Set<String> tags =
          entry.test.getTags().stream().map(TestTag::getName).collect(Collectors.toSet());
      results.add(new CheckerReport.Result(entry.method, tags, failure));
    }
    if (results.isEmpty() && faults.isEmpty()) {
      fault(
          checker.name()
              + " has no test. Add a method with @Test that is neither private nor static.");
    }
    return new CheckerReport(results, List.copyOf(faults));
  }
}
