// = Be the server
//
// You are writing the commit route of a REST catalog. `table` is your handle on the table in the
// server's own database, and may be out of date. `json` is a client's request, with its requirements
// and updates.
//
// If the requirements hold, commit the updates on top of the table as it is then, and return 200.
// If one does not hold, change nothing and return 409.
//
// Other requests are served at the same time. Up to three of them in a row can swap the pointer
// between your check and your swap. Keep what they committed. Your client must get 409 if one of
// them broke its requirements, and must not get it otherwise.
//
// If the database fails in any other way, your swap may or may not have gone in. Then you may throw,
// or return 500.

import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.requests.*;

int serveCommit(Table table, String json) {
  throw new UnsupportedOperationException("Write your answer here");
}
