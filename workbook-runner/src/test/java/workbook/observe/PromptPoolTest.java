package workbook.observe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.apache.iceberg.util.ThreadPools;
import org.junit.jupiter.api.Test;

class PromptPoolTest {
  @Test
  void itFitsThisIcebergAndATaskMayStillOutlastItsSubmission() throws Exception {
    PromptPool.install();
    CountDownLatch submitted = new CountDownLatch(1);

    Future<String> thread =
        ThreadPools.getWorkerPool()
            .submit(
                () -> {
                  submitted.await();
                  return Thread.currentThread().getName();
                });
    submitted.countDown();

    assertThat(thread.get()).startsWith("iceberg-worker-pool-");
    assertThat(ThreadPools.class.getDeclaredField("WORKER_POOL"))
        .satisfies(
            field -> {
              field.setAccessible(true);
              assertThat(field.get(null)).isInstanceOf(PromptPool.class);
            });
  }
}
