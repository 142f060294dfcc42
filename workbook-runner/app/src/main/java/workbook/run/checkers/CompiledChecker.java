package workbook.run.checkers;

import java.nio.file.Path;
import java.util.List;

/** A compiled checker: the classes of one lesson's or exercise's folder. */
public record CompiledChecker(
    String name, Path classes, List<String> classNames, String sourceText) {}
