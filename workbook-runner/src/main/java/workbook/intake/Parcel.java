package workbook.intake;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** One submission, not yet opened. */
public final class Parcel {
  private final List<String> origin;
  private final Function<Archives, List<Item>> listing;

  Parcel(List<String> origin, Function<Archives, List<Item>> listing) {
    this.origin = origin;
    this.listing = listing;
  }

  /** The names of its folders, and last its own. */
  List<String> origin() {
    return origin;
  }

  /** Reads the answers to these exercises, or throws {@link Unreadable}. */
  public Contents open(Set<String> exerciseIds, int maxEntries, int maxScriptBytes) {
    try (Archives archives = new Archives(maxEntries)) {
      return new Sorter(archives, exerciseIds, maxScriptBytes).sort(listing.apply(archives));
    }
  }
}
