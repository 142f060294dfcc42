package workbook.kit;

import java.net.URL;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hides Hadoop's files of defaults from Parquet's writer, which needs none of them and would parse
 * them for each new data file. That takes longer than writing a small one.
 */
final class HadoopDefaultsHider extends ClassLoader {
  private static final ClassLoader LOADER = new HadoopDefaultsHider();

  private HadoopDefaultsHider() {
    super(HadoopDefaultsHider.class.getClassLoader());
  }

  static <T> T open(Supplier<T> writer) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(LOADER);
    try {
      return writer.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    return name.endsWith("-default.xml") || name.endsWith("-site.xml")
        ? null
        : super.getResource(name);
  }
}
