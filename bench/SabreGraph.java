// Expands a problem breadth-first with Sabre's StateGraph, through its documented interface.
//
//   java -cp sabre.jar SabreGraph.java PROBLEM DEPTH CAP_SECONDS
//
// Prints CSV, a row as each depth is finished: the sequences of that length, then the distinct real states and the
// milliseconds so far. Loading is not timed. The exit status is 3 if time ran out.
import edu.uky.cs.nil.sabre.Problem;
import edu.uky.cs.nil.sabre.comp.CompiledAction;
import edu.uky.cs.nil.sabre.comp.CompiledProblem;
import edu.uky.cs.nil.sabre.comp.Grounder;
import edu.uky.cs.nil.sabre.comp.Simplifier;
import edu.uky.cs.nil.sabre.graph.StateGraph;
import edu.uky.cs.nil.sabre.graph.StateNode;
import edu.uky.cs.nil.sabre.io.DefaultParser;
import edu.uky.cs.nil.sabre.logic.True;
import edu.uky.cs.nil.sabre.util.Worker;
import java.io.File;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;

public class SabreGraph {
  static final int GAVE_UP = 3;

  static List<StateNode> successors(CompiledProblem problem, StateNode state) {
    List<StateNode> found = new ArrayList<>();
    for (CompiledAction action : problem.actions) {
      if (action.precondition.evaluate(state).equals(True.TRUE)) found.add(state.getAfter(action).getAfterTriggers());
    }
    return found;
  }

  static void expand(CompiledProblem problem, int lastDepth) {
    long start = System.nanoTime();
    Map<StateNode, BigInteger> layer = Map.of(new StateGraph(problem).root.getAfterTriggers(), BigInteger.ONE);
    Map<StateNode, List<StateNode>> edges = new HashMap<>();
    Set<StateNode> seen = new HashSet<>();
    for (int depth = 0; ; depth++) {
      seen.addAll(layer.keySet());
      BigInteger sequences = layer.values().stream().reduce(BigInteger.ZERO, BigInteger::add);
      double ms = (System.nanoTime() - start) / 1e6;
      System.out.printf(Locale.ROOT, "%d,%d,%d,%.3f%n", depth, sequences, seen.size(), ms);
      if (depth == lastDepth) return;
      Map<StateNode, BigInteger> next = new LinkedHashMap<>();
      layer.forEach((state, count) -> {
        for (StateNode after : edges.computeIfAbsent(state, from -> successors(problem, from))) {
          next.merge(after, count, BigInteger::add);
        }
      });
      layer = next;
    }
  }

  public static void main(String[] arguments) throws Exception {
    Worker.Status status = new Worker.Status();
    Problem written = new DefaultParser().parse(new File(arguments[0]), Problem.class);
    // Intrigue's grounder also drops static facts and unreachable events.
    CompiledProblem problem = Simplifier.compile(Grounder.compile(written, status), status);

    long capMillis = (long) Math.ceil(Double.parseDouble(arguments[2]) * 1000);
    new Timer(true).schedule(new TimerTask() {
      public void run() {
        Runtime.getRuntime().halt(GAVE_UP);
      }
    }, capMillis);
    System.out.println("depth,sequences,nodes,ms");
    expand(problem, Integer.parseInt(arguments[1]));
  }
}
