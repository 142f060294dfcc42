package workbook.kit;

/** Something to do, which may throw. */
@FunctionalInterface
public interface Action {
  void run() throws Exception;
}
