package workbook.races.engine;

import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;

/**
 * A rival's whole run, or a job's step with all that it does until its next stop.
 *
 * @param ended whether the actor had nothing more to do after it
 */
record Move(
    boolean rival, int index, @Nullable CommitFault fault, Footprint footprint, boolean ended) {}
