package workbook.teach.intake;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** One submission, not yet opened. */
public final class Submission {
  private final List<String> origin;
  private final Function<FolderAndZipReader, List<SubmittedFile>> listing;

  Submission(List<String> origin, Function<FolderAndZipReader, List<SubmittedFile>> listing) {
    this.origin = origin;
    this.listing = listing;
  }

  /** The names of its folders, and last its own. */
  List<String> origin() {
    return origin;
  }

  /** Reads the answers to these exercises, or throws {@link UnreadableSubmissionException}. */
  public SubmissionContents open(Set<String> exerciseIds, int maxEntries, int maxScriptBytes) {
    try (FolderAndZipReader reader = new FolderAndZipReader(maxEntries)) {
      return new AnswerFinder(reader, exerciseIds, maxScriptBytes).find(listing.apply(reader));
    }
  }
}
