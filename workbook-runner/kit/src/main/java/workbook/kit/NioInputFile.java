package workbook.kit;

import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;
import workbook.process.CatalogWatch;

/** Iceberg's own local file, under the {@code file:} location that the metadata knows it by. */
record NioInputFile(String location, @Nullable CatalogWatch watch) implements InputFile {
  private InputFile local() {
    return org.apache.iceberg.Files.localInput(NioFileIO.path(location).toFile());
  }

  /** Names a missing file by its location, which reads the same on every system. */
  private InputFile existing() {
    if (!exists()) {
      throw new NotFoundException("File does not exist: %s", location);
    }
    return local();
  }

  @Override
  public long getLength() {
    return existing().getLength();
  }

  @Override
  public SeekableInputStream newStream() {
    return watch == null ? open() : watch.open(location, this::open);
  }

  private SeekableInputStream open() {
    return existing().newStream();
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
