package workbook.kit;

import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** Iceberg's own local file, under the {@code file:} location that the metadata knows it by. */
record NioInputFile(String location) implements InputFile {
  private InputFile local() {
    return org.apache.iceberg.Files.localInput(NioFileIO.path(location).toFile());
  }

  @Override
  public long getLength() {
    if (!exists()) {
      throw new NotFoundException("File does not exist: %s", location);
    }
    return local().getLength();
  }

  @Override
  public SeekableInputStream newStream() {
    return local().newStream();
  }

  @Override
  public boolean exists() {
    return local().exists();
  }

  @Override
  public String toString() {
    return location;
  }
}
