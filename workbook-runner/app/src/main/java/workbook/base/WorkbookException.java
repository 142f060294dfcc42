package workbook.base;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Ends a command with a message for the user, and no stack trace. */
public final class WorkbookException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ExitCode code;

  private WorkbookException(ExitCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  /** The course's own content is wrong. */
  public static WorkbookException failed(String message) {
    return new WorkbookException(ExitCode.FAILED, message, null);
  }

  public static WorkbookException badInput(String message) {
    return new WorkbookException(ExitCode.BAD_INPUT, message, null);
  }

  public static WorkbookException environment(String message) {
    return new WorkbookException(ExitCode.BROKEN, message, null);
  }

  /** Says what could not be done to which file, why, and what to try. */
  public static WorkbookException io(String verb, Path file, IOException cause) {
    String why;
    if (cause instanceof AccessDeniedException) {
      why = "permission denied. Change its permissions, or choose another folder";
    } else if (cause instanceof NoSuchFileException) {
      why = "it does not exist. Check the path";
    } else if (cause instanceof FileAlreadyExistsException e) {
      why = e.getFile() + " is in the way. Move it, or choose another folder";
    } else {
      why =
          cause instanceof FileSystemException e && e.getReason() != null
              ? e.getReason()
              : cause.getMessage();
      why += ". Check the path and the free space";
    }
    return new WorkbookException(
        ExitCode.BROKEN, "Cannot " + verb + " " + file + ": " + why + ".", cause);
  }

  public ExitCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNullElse(super.getMessage(), "");
  }
}
