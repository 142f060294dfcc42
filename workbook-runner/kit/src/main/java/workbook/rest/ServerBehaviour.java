package workbook.rest;

/** What the server's owner decides while it runs. The three points of a commit may throw. */
public interface ServerBehaviour {
  boolean offersTransactions();

  boolean commitsOneByOne();

  /** A commit request has arrived, and nothing of it has been checked. */
  void beforeCommit();

  /** One table's pointer is swapped, and the next one's is not. */
  void betweenSwaps();

  /** A commit is made, and the client has not been told. */
  void afterCommit();

  void answered(String method, String path, int status, String request, String response);
}
