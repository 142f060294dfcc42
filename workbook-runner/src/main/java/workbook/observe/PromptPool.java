package workbook.observe;

import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.util.ThreadPools;

/**
 * Iceberg's worker pool, made to wait a moment for each task before it returns. Iceberg polls for
 * its tasks every 10 ms, several times a commit, and on small tables that sleep is half of the
 * time. A task that is already done is not slept for. It still runs on the pool's own thread.
 */
public final class PromptPool extends AbstractExecutorService {
  private static final long PATIENCE_MILLIS = 20;

  private final ExecutorService pool;

  private PromptPool(ExecutorService pool) {
    this.pool = pool;
  }

  /**
   * Iceberg has no setting for its pool, so this writes the field. Where it cannot, all is slower.
   */
  public static synchronized void install() {
    try {
      if (ThreadPools.getWorkerPool() instanceof PromptPool) {
        return;
      }
      Field field = ThreadPools.class.getDeclaredField("WORKER_POOL");
      // By reflection, as javac warns of any use of Unsafe.
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      type.getMethod("putObjectVolatile", Object.class, long.class, Object.class)
          .invoke(
              unsafe,
              type.getMethod("staticFieldBase", Field.class).invoke(unsafe, field),
              type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, field),
              new PromptPool(ThreadPools.getWorkerPool()));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // Another Iceberg or a stricter JDK.
    }
  }

  @Override
  public void execute(Runnable task) {
    CountDownLatch done = new CountDownLatch(1);
    pool.execute(
        () -> {
          try {
            task.run();
          } finally {
            done.countDown();
          }
        });
    try {
      done.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void shutdown() {
    pool.shutdown();
  }

  @Override
  public List<Runnable> shutdownNow() {
    return pool.shutdownNow();
  }

  @Override
  public boolean isShutdown() {
    return pool.isShutdown();
  }

  @Override
  public boolean isTerminated() {
    return pool.isTerminated();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return pool.awaitTermination(timeout, unit);
  }
}
