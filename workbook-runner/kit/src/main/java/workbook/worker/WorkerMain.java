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
import workbook.process.Folders;
import workbook.wire.MessageChannel;
import workbook.wire.Reply;
import workbook.wire.Request;

/** Serves the runner's requests until its pipe closes, and then leaves nothing behind. */
public final class WorkerMain {
  private final MessageChannel<Request, Reply> channel;
  private final Path home;
  private final RunnerConnection link;
  private final RequestHandler service;
  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();

  private WorkerMain(Path home) {
    this.home = home;
    this.channel =
        new MessageChannel<>(
            Request.class,
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out));
    this.link = new RunnerConnection(channel);
    this.service = new RequestHandler(link);
  }

  /** Takes the folder to remove when the runner is gone. */
  public static void main(String[] args) throws InterruptedException, ReflectiveOperationException {
    ignoreCtrlC();
    Runtime.getRuntime().addShutdownHook(new Thread(LeftoverDetector::killProcesses));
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
      LeftoverDetector.killProcesses();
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
