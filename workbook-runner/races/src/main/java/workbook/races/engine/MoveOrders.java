package workbook.races.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The orders of moves that have been seen. Two orders are the same here if they differ only by
 * swapping neighbours that do not conflict, since they then lead to the same state.
 */
final class MoveOrders {
  /** A move, with each actor's last earlier move that it depends on. */
  private record Caused(Move move, List<Integer> causes) {}

  /** Each actor's last move, and the job that would go on by itself. */
  private record State(List<Integer> lastMoves, int running) {}

  private static final int NONE = -1;

  private final int jobs;
  private final Map<Caused, Integer> numbers = new HashMap<>();
  private final Set<State> visited = new HashSet<>();
  private final Set<Move> seenMoves = new LinkedHashSet<>();

  MoveOrders(int jobs) {
    this.jobs = jobs;
  }

  /** The moves of one run, each with a number that stands for it and all that led to it. */
  final class Order {
    private final List<Move> moves;
    private final List<Integer> ids = new ArrayList<>();

    private Order(List<Move> moves) {
      this.moves = moves;
      for (Move move : moves) {
        ids.add(numbers.computeIfAbsent(caused(move, ids.size()), unused -> numbers.size()));
      }
    }

    /** Notes the states from this move on. Returns how many moves lead to the last new one. */
    int visitFrom(int position) {
      for (int i = position; i < moves.size(); i++) {
        if (!visited.add(stateAfter(i, moves.get(i), ids.get(i)))) {
          return i;
        }
      }
      return moves.size();
    }

    /**
     * Whether this choice leads to a known state. What the move would touch is guessed from earlier
     * runs. A match proves the guess, as the same move with the same causes did just that.
     */
    boolean leadsToKnownState(Choice choice) {
      for (Move guess : seenMoves) {
        if (guess.rival() == choice.rival()
            && guess.index() == choice.index()
            && guess.fault() == choice.fault()) {
          Integer id = numbers.get(caused(guess, choice.position()));
          if (id != null && visited.contains(stateAfter(choice.position(), guess, id))) {
            return true;
          }
        }
      }
      return false;
    }

    private Caused caused(Move move, int position) {
      List<Integer> causes = new ArrayList<>(Collections.nCopies(jobs + 1, NONE));
      for (int i = 0; i < position; i++) {
        Move earlier = moves.get(i);
        if (actorOf(earlier) == actorOf(move)
            || earlier.footprint().conflictsWith(move.footprint())) {
          causes.set(actorOf(earlier), ids.get(i));
        }
      }
      return new Caused(move, causes);
    }

    private State stateAfter(int position, Move move, int id) {
      List<Integer> last = new ArrayList<>(Collections.nCopies(jobs + 1, NONE));
      int running = NONE;
      for (int i = 0; i <= position; i++) {
        Move made = i < position ? moves.get(i) : move;
        last.set(actorOf(made), i < position ? ids.get(i) : id);
        if (!made.rival()) {
          running = made.ended() ? NONE : made.index();
        }
      }
      return new State(last, running);
    }
  }

  Order of(List<Move> moves) {
    seenMoves.addAll(moves);
    return new Order(moves);
  }

  /** Rivals count as one actor, as they often share the test's own record of what they did. */
  private int actorOf(Move move) {
    return move.rival() ? jobs : move.index();
  }
}
