package workbook.run.workers;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Shares a list of jobs among a few warm workers. */
public final class WorkerPool {
  /** Each worker pays for a cold start, so more than this gain little. */
  private static final int MAX_WORKERS = 4;

  private WorkerPool() {}

  /** Does each job in a free slot. The results reach {@code report} in the order of the jobs. */
  public static <T, R> List<R> map(
      List<T> jobs,
      Supplier<WorkerSlot> newSlot,
      BiFunction<T, WorkerSlot, R> work,
      Consumer<R> report) {
    int size =
        Math.max(
            1,
            Math.min(
                jobs.size(), Math.min(MAX_WORKERS, Runtime.getRuntime().availableProcessors())));
    List<WorkerSlot> slots = Stream.generate(newSlot).limit(size).toList();
    BlockingQueue<WorkerSlot> free = new LinkedBlockingQueue<>(slots);
    ExecutorService threads = Executors.newFixedThreadPool(size);
    try {
      List<CompletableFuture<R>> futures = new ArrayList<>();
      for (T job : jobs) {
        futures.add(
            CompletableFuture.supplyAsync(
                () -> {
                  WorkerSlot slot = free.remove();
                  try {
                    return work.apply(job, slot);
                  } finally {
                    free.add(slot);
                  }
                },
                threads));
      }
      List<R> results = new ArrayList<>();
      for (CompletableFuture<R> future : futures) {
        R result = future.join();
        report.accept(result);
        results.add(result);
      }
      return results;
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      threads.shutdownNow();
      slots.forEach(WorkerSlot::close);
    }
  }
}
