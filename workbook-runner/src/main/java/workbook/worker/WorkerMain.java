package workbook.worker;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import workbook.observe.Folders;
import workbook.observe.PromptPool;
import workbook.wire.Channel;
import workbook.wire.Reply;
import workbook.wire.Request;

/** Serves the runner's requests until its pipe closes, and then leaves nothing behind. */
public final class WorkerMain {
  private final Channel<Request, Reply> channel;
  private final Path home;
  private final Link link;
  private final Service service;
  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();

  private WorkerMain(Path home) {
    this.home = home;
    this.channel =
        new Channel<>(
            Request.class,
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out));
    this.link = new Link(channel);
    this.service = new Service(link);
  }

  /** Takes the folder to remove when the runner is gone. */
  public static void main(String[] args) throws InterruptedException, ReflectiveOperationException {
    ignoreCtrlC();
    PromptPool.install();
    Runtime.getRuntime().addShutdownHook(new Thread(Leftovers::killProcesses));
    new WorkerMain(Path.of(args[0])).serve();
  }

  private void serve() throws InterruptedException {
    Thread listener = new Thread(this::listen, "workbook-listener");
    listener.setDaemon(true);
    listener.start();
    service.warmUp();
    link.send(new Reply.Ready());
    while (true) {
      Reply reply = service.answer(requests.take());
      // A script may leave its thread interrupted.
      Thread.interrupted();
      link.send(reply);
    }
  }

  /** Has its own thread, so that it hears the runner even while a script loops. */
  private void listen() {
    try {
      for (Optional<Request> next = channel.receive(); next.isPresent(); next = channel.receive()) {
        if (next.get() instanceof Request.Resume resume) {
          link.resume(resume);
        } else if (next.get() instanceof Request.Stop) {
          service.stop();
        } else {
          requests.add(next.get());
        }
      }
    } catch (IOException e) {
      // A broken pipe means the same as a closed one.
    } finally {
      Leftovers.killProcesses();
      // The script may still be adding files.
      for (int tries = 0; tries < 20 && Files.exists(home); tries++) {
        Folders.delete(home);
      }
      Runtime.getRuntime().halt(0);
    }
  }

  /** A terminal sends Ctrl-C to the worker too. Reflection, as javac warns of any use of Signal. */
  private static void ignoreCtrlC() throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    signal
        .getMethod("handle", signal, handler)
        .invoke(
            null,
            signal.getConstructor(String.class).newInstance("INT"),
            handler.getField("SIG_IGN").get(null));
  }
}
