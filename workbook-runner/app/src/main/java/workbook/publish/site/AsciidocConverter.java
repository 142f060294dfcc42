package workbook.publish.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.asciidoctor.Asciidoctor;
import org.asciidoctor.Attributes;
import org.asciidoctor.Options;
import org.asciidoctor.SafeMode;
import org.jspecify.annotations.Nullable;
import workbook.base.TextFiles;

/** Converts pages with AsciidoctorJ, which is started only when it is needed. */
final class AsciidocConverter implements AutoCloseable {
  private @Nullable CompletableFuture<Asciidoctor> engine;

  /** Returns at once. */
  void start() {
    if (engine == null) {
      engine =
          CompletableFuture.supplyAsync(
              AsciidocConverter::create,
              work -> {
                Thread thread = new Thread(work, "asciidoctor");
                thread.setDaemon(true);
                thread.start();
              });
    }
  }

  private static Asciidoctor create() {
    // JRuby's native layer would want the JDK's internals opened, and unpack a library to disk.
    System.setProperty("jruby.native.enabled", "false");
    // Compiling Ruby costs more than it saves in a run this short.
    System.setProperty("jruby.compile.mode", "OFF");
    Asciidoctor asciidoctor = Asciidoctor.Factory.create();
    // Every message reaches our own handler, so this copy of it is noise.
    java.util.logging.Logger.getLogger("asciidoctor").setUseParentHandlers(false);
    byte[] trace = TextFiles.resource(AsciidocConverter.class, "trace.rb").getBytes(UTF_8);
    asciidoctor.rubyExtensionRegistry().loadClass(new ByteArrayInputStream(trace));
    // Rouge takes seconds to load, which is better spent while lessons run.
    asciidoctor.convert(VerbatimBlock.java("code", "int n = 1;"), options(Path.of("")));
    return asciidoctor;
  }

  PageHtml convert(Page page) {
    Asciidoctor asciidoctor = started();
    ConversionLog log = new ConversionLog(page);
    asciidoctor.registerLogHandler(log);
    try {
      return log.read(asciidoctor.convert(page.asciidoc(), options(page.origin().folder())));
    } catch (RuntimeException e) {
      return log.failure(e);
    } finally {
      asciidoctor.unregisterLogHandler(log);
    }
  }

  private Asciidoctor started() {
    start();
    return requireNonNull(engine).join();
  }

  private static Options options(Path folder) {
    return Options.builder()
        // A course runs its own code anyway, and its manual may include a lesson's files.
        .safe(SafeMode.UNSAFE)
        .baseDir(folder.toAbsolutePath().toFile())
        .standalone(false)
        .toFile(false)
        .sourcemap(true)
        .attributes(
            Attributes.builder()
                .showTitle(true)
                .sourceHighlighter("rouge")
                .attribute("rouge-css", "class")
                .attribute("attribute-missing", "warn")
                // A heading gets the anchor that GitHub gives it, unless the page says otherwise.
                .attribute("idprefix", "@")
                .attribute("idseparator", "-@")
                .build())
        .build();
  }

  @Override
  public void close() {
    if (engine != null) {
      // A build that failed does not wait for the start to end.
      engine =
          engine.whenComplete(
              (asciidoctor, failure) -> {
                if (asciidoctor != null) {
                  asciidoctor.close();
                }
              });
    }
  }
}
