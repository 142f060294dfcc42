package workbook.run.checkers;

import java.util.Map;
import java.util.Optional;

/** Notices a pointer that moved while the answer ran, with no swap that the checker heard of. */
final class UnseenCommitDetector {
  private final CatalogDatabase rows;
  private Map<String, CatalogDatabase.Pointer> known = Map.of();

  UnseenCommitDetector(CatalogDatabase rows) {
    this.rows = rows;
  }

  /** Takes the pointers as they are now for accounted for. */
  void acceptPointers() {
    known = rows.pointers();
  }

  /** A table that was created, registered or renamed in another's place has had no commit. */
  Optional<String> movedTable() {
    return rows.pointers().entrySet().stream()
        .filter(now -> known.containsKey(now.getKey()))
        .filter(now -> now.getValue().committedTo() && !known.containsValue(now.getValue()))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
