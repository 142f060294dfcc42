package workbook.checking;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import workbook.engine.Deadline;
import workbook.engine.ScriptFailure;
import workbook.observe.PromptPool;

/** Runs a checker through the JUnit Platform, under a time limit. */
public final class CheckerLauncher {
  /** Lets a worker's own time-out, which knows the script's line, come first. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private CheckerLauncher() {}

  public static CheckerReport run(Checker checker, Supplies supplies, Deadline deadline) {
    // Planning in the pool polls too.
    System.setProperty("iceberg.scan.plan-in-worker-pool", "false");
    PromptPool.install();
    Evidence evidence = new Evidence(checker);
    Thread thread = new Thread(() -> launch(checker, evidence, supplies), "checker");
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(
        (unused, e) -> evidence.fault(checker.name() + " failed: " + e));
    ExitGuard guard = new ExitGuard(checker, thread);
    try (guard) {
      thread.start();
      while (thread.isAlive() && deadline.remainingNanos() + GRACE_NANOS > 0) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline.remainingNanos() + GRACE_NANOS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    CheckerReport report =
        evidence.report(
            thread.isAlive()
                ? new ScriptFailure(deadline.exceeded(0))
                : new AssertionError("It did not run."));
    thread.interrupt();
    return report;
  }

  /** The checker's tests, without running them. */
  public static CheckerReport discover(Checker checker) {
    Evidence evidence = new Evidence(checker);
    launch(checker, evidence, null);
    return evidence.report(new AssertionError("It did not run."));
  }

  private static void launch(Checker checker, Evidence evidence, @Nullable Supplies supplies) {
    LauncherConfig config =
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .enableLauncherSessionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build();
    try (URLClassLoader loader =
            new URLClassLoader(
                new URL[] {checker.classes().toUri().toURL()}, Checker.class.getClassLoader());
        LauncherSession session = LauncherFactory.openSession(config)) {
      TestPlan plan = session.getLauncher().discover(request(checker, loader));
      evidence.expect(plan);
      if (supplies != null) {
        session
            .getStore()
            .put(
                org.junit.platform.engine.support.store.Namespace.create(Supplies.class),
                Supplies.class,
                supplies);
        session.getLauncher().execute(plan, evidence);
      }
    } catch (IOException | RuntimeException e) {
      evidence.fault(checker.name() + " cannot be run: " + e.getMessage());
    }
  }

  private static LauncherDiscoveryRequest request(Checker checker, ClassLoader loader) {
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(
            checker.classNames().stream()
                .map(name -> DiscoverySelectors.selectClass(loader, name))
                .toList())
        .enableImplicitConfigurationParameters(false)
        .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
        .configurationParameter(
            "junit.jupiter.testmethod.order.default", SourceOrder.class.getName())
        .configurationParameter(SourceOrder.SOURCE, checker.sourceText())
        // A private or static @Test is a test that would silently not run.
        .configurationParameter("junit.platform.discovery.issue.severity.critical", "WARNING")
        .build();
  }
}
