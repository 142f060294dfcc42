package workbook.races.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.io.SupportsPrefixOperations;
import workbook.races.engine.PendingStep.Kind;

/** Any storage, where listing, opening and deleting are steps, and each change can be undone. */
class SteppedFileIO implements FileIO {
  private static final long serialVersionUID = 1L;

  final FileIO real;
  final transient Stepper stepper;
  private final transient UndoLog undo;

  private SteppedFileIO(FileIO real, Stepper stepper, UndoLog undo) {
    this.real = real;
    this.stepper = stepper;
    this.undo = undo;
  }

  /** It can list only if the real one can, since jobs ask with {@code instanceof}. */
  static FileIO of(FileIO real, Stepper stepper, UndoLog undo) {
    return real instanceof SupportsPrefixOperations
        ? new Listing(real, stepper, undo)
        : new SteppedFileIO(real, stepper, undo);
  }

  @Override
  public InputFile newInputFile(String location) {
    return new Input(location, () -> real.newInputFile(location), stepper);
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return new Input(location, () -> real.newInputFile(location, length), stepper);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    stepper.requireAlive();
    undo.beforeChanging(real, location);
    return real.newOutputFile(location);
  }

  @Override
  public void deleteFile(String location) {
    stepper.delete(
        location,
        () -> {
          undo.beforeChanging(real, location);
          real.deleteFile(location);
        });
  }

  @Override
  public Map<String, String> properties() {
    return real.properties();
  }

  /** A copy of the table that is sent elsewhere has the real storage. */
  Object writeReplace() {
    return real;
  }

  /** Asks the storage late, since some read a whole file as soon as it is named. */
  private record Input(String location, Supplier<InputFile> real, Stepper stepper)
      implements InputFile {
    @Override
    public long getLength() {
      return real.get().getLength();
    }

    @Override
    public SeekableInputStream newStream() {
      return stepper.onFile(Kind.OPEN, location, () -> real.get().newStream());
    }

    @Override
    public boolean exists() {
      try {
        return real.get().exists();
      } catch (NotFoundException e) {
        return false;
      }
    }
  }

  private static final class Listing extends SteppedFileIO implements SupportsPrefixOperations {
    private static final long serialVersionUID = 1L;

    Listing(FileIO real, Stepper stepper, UndoLog undo) {
      super(real, stepper, undo);
    }

    @Override
    public List<FileInfo> listPrefix(String prefix) {
      return stepper.onFile(
          Kind.LIST,
          prefix,
          () -> {
            List<FileInfo> files = new ArrayList<>();
            ((SupportsPrefixOperations) real).listPrefix(prefix).forEach(files::add);
            return files;
          });
    }

    @Override
    public void deletePrefix(String prefix) {
      listPrefix(prefix).forEach(file -> deleteFile(file.location()));
    }
  }
}
