package io.taintwise.rulebook.differential;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.taintwise.rulebook.differential.Values.Sort;
import io.taintwise.rulebook.differential.Values.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Generates rules, each with a slow and obvious interpreter of its own: nested loops over every
 * fact.
 */
final class RuleGenerator {
  static final String PRELUDE =
      """
      declare Load node : Ref pods : long end
      function long orSeven(long value) { if (value == null) { return 7; } long same = value; return same; }
      rule "load" when Node($node : ref) accumulate(Pod(node == $node); $pods : count()) then insertLogical(new Load($node, $pods)); end
      """;

  /** {@code matches} gives each way in which the condition extends a match. */
  private record Condition(
      String text, BiFunction<World, Map<String, Object>, Stream<Map<String, Object>>> matches) {}

  /** {@code messages} gives those of the warnings that it states. */
  record Rule(String name, String text, Function<World, Set<String>> messages) {}

  private static final List<Sort> MEASURES =
      List.of(Sort.WHOLE, Sort.FRACTION, Sort.QUANTITY, Sort.DURATION, Sort.TIME);

  private final Random random;
  private int variables;

  RuleGenerator(Random random) {
    this.random = random;
  }

  static Map<String, Object> with(Map<String, Object> bound, String name, Object value) {
    Map<String, Object> more = new HashMap<>(bound);
    more.put(name, value);
    return more;
  }

  Rule rule(String name) {
    variables = 0;
    List<Value> scope = new ArrayList<>();
    Condition when = sequence(1 + random.nextInt(4), 2, scope, true, " ");
    List<Value> told =
        scope.stream()
            .filter(each -> !Set.of(Sort.POD, Sort.PODS, Sort.NOW).contains(each.sort()))
            .toList();
    Value gate = random.nextInt(4) == 0 ? new Values(random, scope, "").test(1, false) : null;
    String stating =
        "String text = \""
            + name
            + "\""
            + told.stream().map(each -> " + \" \" + " + each.text()).collect(joining())
            + "; insertLogical(Warning.aboutInput(text));";
    return new Rule(
        name,
        "rule \""
            + name
            + "\" when "
            + when.text()
            + " then "
            + (gate == null ? stating : "if (" + gate.text() + ") { " + stating + " }")
            + " end\n",
        world ->
            when.matches()
                .apply(world, Map.of())
                .filter(bound -> gate == null || gate.holds(bound))
                .map(
                    bound ->
                        name
                            + told.stream()
                                .map(
                                    each ->
                                        " " + Values.written(each.sort(), bound.get(each.text())))
                                .collect(joining()))
                .collect(toSet()));
  }

  private Condition sequence(
      int length, int depth, List<Value> scope, boolean top, String separator) {
    List<Condition> all = new ArrayList<>();
    for (int index = 0; index < length; index++) {
      all.add(condition(depth, scope, top));
    }
    return new Condition(
        all.stream().map(Condition::text).collect(joining(separator)),
        (world, start) -> {
          Stream<Map<String, Object>> matches = Stream.of(start);
          for (Condition each : all) {
            matches = matches.flatMap(bound -> each.matches().apply(world, bound));
          }
          return matches;
        });
  }

  private Condition condition(int depth, List<Value> scope, boolean mayBranch) {
    int roll = random.nextInt(depth > 0 ? 20 : 10);
    if (roll == 0 && !scope.isEmpty()) {
      Value test = new Values(random, scope, "").test(2, false);
      return new Condition(
          "eval(" + test.text() + ")", (world, bound) -> Stream.of(bound).filter(test::holds));
    } else if (roll < 3) {
      return from(scope);
    } else if (roll < 10) {
      String type = List.of("Pod", "Pod", "Pod", "Node", "Node", "Load", "Clock").get(roll - 3);
      return pattern(type, scope, "", (world, bound) -> world.facts(type));
    } else if (roll < 15) {
      return quantified(roll < 13, depth, scope);
    }
    return roll == 15 && mayBranch
        ? alternatives(scope)
        : roll == 16 ? collected(scope) : accumulate(depth, scope);
  }

  private Value bind(Sort sort, List<Value> scope) {
    String name = "$v" + variables++;
    Value variable = new Value(name, sort, bound -> bound.get(name));
    scope.add(variable);
    return variable;
  }

  private Condition pattern(
      String type,
      List<Value> scope,
      String source,
      BiFunction<World, Map<String, Object>, List<?>> facts) {
    List<String> parts = new ArrayList<>();
    List<UnaryOperator<Map<String, Object>>> steps = new ArrayList<>();
    for (int count = random.nextInt(4); count > 0; count--) {
      Values values = new Values(random, scope, type);
      if (random.nextBoolean()) {
        Value test = values.test(random.nextInt(3), true);
        parts.add(test.text());
        steps.add(bound -> test.holds(bound) ? bound : null);
      } else {
        Value value =
            random.nextInt(3) > 0
                ? values.pick(values.ownFields())
                : values.value(values.pick(MEASURES), 2);
        String name = bind(value.sort(), scope).text();
        parts.add(name + " : " + value.text());
        steps.add(bound -> with(bound, name, value.meaning().apply(bound)));
      }
    }
    String whole = type.equals("Pod") && random.nextBoolean() ? bind(Sort.POD, scope).text() : "";
    return new Condition(
        (whole.isEmpty() ? "" : whole + " : ")
            + type
            + "("
            + String.join(", ", parts)
            + ")"
            + source,
        (world, start) -> {
          Stream<Map<String, Object>> matches =
              facts.apply(world, start).stream()
                  .map(fact -> with(with(start, "this", fact), whole, fact));
          for (UnaryOperator<Map<String, Object>> step : steps) {
            matches = matches.map(step).filter(Objects::nonNull);
          }
          return matches;
        });
  }

  private Condition from(List<Value> scope) {
    Values values = new Values(random, scope, "");
    List<Value> pods =
        scope.stream().filter(each -> each.sort() == Sort.POD || each.sort() == Sort.PODS).toList();
    if (!pods.isEmpty() && random.nextBoolean()) {
      Value source = values.pick(pods);
      return pattern(
          "Pod",
          scope,
          " from " + source.text(),
          (world, bound) ->
              source.meaning().apply(bound) instanceof List<?> items
                  ? items
                  : List.of(source.meaning().apply(bound)));
    } else if (random.nextBoolean()) {
      return pattern(
          "Long",
          scope,
          " from List.of(1, 2, 2)",
          (world, bound) ->
              Stream.of(1, 2, 2).map(each -> Map.of("this", Ratio.of(each))).toList());
    }
    Value one = values.value(random.nextBoolean() ? Sort.TEXT : Sort.WHOLE, 1);
    return pattern(
        one.sort() == Sort.TEXT ? "String" : "Long",
        scope,
        " from " + one.text(),
        (world, bound) ->
            Stream.ofNullable(one.meaning().apply(bound))
                .map(each -> Map.of("this", each))
                .toList());
  }

  private Condition quantified(boolean negated, int depth, List<Value> scope) {
    List<Condition> ways = new ArrayList<>();
    for (int count = random.nextInt(5) == 0 ? 2 : 1; count > 0; count--) {
      ways.add(sequence(1 + random.nextInt(2), depth - 1, new ArrayList<>(scope), false, " and "));
    }
    return new Condition(
        (negated ? "not (" : "exists (")
            + ways.stream().map(Condition::text).collect(joining(" or "))
            + ")",
        (world, bound) ->
            Stream.of(bound)
                .filter(
                    same ->
                        negated
                            != ways.stream()
                                .anyMatch(
                                    way ->
                                        way.matches().apply(world, bound).findAny().isPresent())));
  }

  /** Each side binds the same variable, to a field of another type of fact. */
  private Condition alternatives(List<Value> scope) {
    Value ofPod = new Values(random, scope, "Pod").test(1, true);
    Value ofNode = new Values(random, scope, "Node").test(1, true);
    String name = bind(Sort.NODE_REF, scope).text();
    return new Condition(
        "(Pod(%s, %s : node) or Node(%s, %2$s : ref))".formatted(ofPod.text(), name, ofNode.text()),
        (world, bound) ->
            Stream.concat(
                world.facts("Pod").stream()
                    .filter(pod -> ofPod.holds(with(bound, "this", pod)))
                    .map(pod -> with(bound, name, pod.get("node"))),
                world.facts("Node").stream()
                    .filter(node -> ofNode.holds(with(bound, "this", node)))
                    .map(node -> with(bound, name, node.get("ref")))));
  }

  /** A list of pods for later conditions to go through, which chance alone would seldom make. */
  private Condition collected(List<Value> scope) {
    Value test = new Values(random, scope, "Pod").test(0, true);
    String list = bind(Sort.PODS, scope).text();
    String count = bind(Sort.WHOLE, scope).text();
    return new Condition(
        "accumulate(%1$sp : Pod(%2$s); %1$s : collectList(%1$sp)) and accumulate(Pod() from %1$s; %3$s : count())"
            .formatted(list, test.text(), count),
        (world, bound) -> {
          List<Map<String, Object>> pods =
              world.facts("Pod").stream()
                  .filter(pod -> test.holds(with(bound, "this", pod)))
                  .toList();
          return Stream.of(with(with(bound, list, pods), count, Ratio.of(pods.size())));
        });
  }

  private Condition accumulate(int depth, List<Value> scope) {
    List<Value> inside = new ArrayList<>(scope);
    Condition source = sequence(random.nextInt(3) == 0 ? 2 : 1, depth - 1, inside, false, " and ");
    inside.removeIf(each -> each.sort() == Sort.NOW);
    Values values = new Values(random, inside, "");
    List<Value> pods = inside.stream().filter(each -> each.sort() == Sort.POD).toList();
    Map<String, Function<List<Map<String, Object>>, Object>> totals = new LinkedHashMap<>();
    List<String> results = new ArrayList<>();
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      String function =
          values.pick(
              pods.isEmpty()
                  ? List.of("count", "count", "sum", "min", "max", "average")
                  : List.of("count", "sum", "collectList", "collectSet"));
      // A least or greatest value is rounded, so those take the sorts that need no rounding.
      Sort sort =
          values.pick(
              function.startsWith("m")
                  ? MEASURES.subList(0, 2)
                  : MEASURES.subList(0, function.equals("sum") ? 4 : 5));
      Value value = function.startsWith("collect") ? values.pick(pods) : values.value(sort, 1);
      String name =
          bind(
                  function.equals("count")
                      ? Sort.WHOLE
                      : value.sort() == Sort.POD
                          ? Sort.PODS
                          : function.equals("average") && sort == Sort.WHOLE ? Sort.FRACTION : sort,
                  scope)
              .text();
      results.add(
          name + " : " + function + "(" + (function.equals("count") ? "" : value.text()) + ")");
      totals.put(
          name,
          matches ->
              function.equals("count")
                  ? Ratio.of(matches.size())
                  : total(
                      function,
                      matches.stream().map(value.meaning()).filter(Objects::nonNull).toList()));
    }
    Value test = random.nextBoolean() ? new Values(random, scope, "").test(1, false) : null;
    return new Condition(
        "accumulate("
            + source.text()
            + "; "
            + String.join(", ", results)
            + (test == null ? "" : "; " + test.text())
            + ")",
        (world, start) -> {
          List<Map<String, Object>> matches = source.matches().apply(world, start).toList();
          Map<String, Object> bound = new HashMap<>(start);
          totals.forEach((name, total) -> bound.put(name, total.apply(matches)));
          return Stream.of(bound)
              .filter(
                  same ->
                      totals.keySet().stream().allMatch(name -> bound.get(name) != null)
                          && (test == null || test.holds(bound)));
        });
  }

  private static Object total(String function, List<Object> values) {
    Stream<Ratio> numbers = values.stream().map(Ratio.class::cast);
    return switch (function) {
      case "collectList" -> values;
      case "collectSet" -> values.stream().distinct().toList();
      case "min" -> numbers.min(naturalOrder()).orElse(null);
      case "max" -> numbers.max(naturalOrder()).orElse(null);
      case "sum" -> numbers.reduce(Ratio.of(0), (one, other) -> one.apply('+', other));
      default ->
          values.isEmpty()
              ? null
              : ((Ratio) total("sum", values)).apply('/', Ratio.of(values.size()));
    };
  }
}
