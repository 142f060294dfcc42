package workbook.run.checkers;

import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;
import workbook.course.Source;

/** Java for the compiler as decoded text, so that a checker may be saved in any usual encoding. */
public final class InMemoryJavaSource extends SimpleJavaFileObject {
  private final Source source;

  public InMemoryJavaSource(Source source) {
    super(Path.of(source.name()).toUri(), Kind.SOURCE);
    this.source = source;
  }

  Source source() {
    return source;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return source.text();
  }
}
