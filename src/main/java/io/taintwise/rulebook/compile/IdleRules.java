package io.taintwise.rulebook.compile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.RuleInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the shipped rules that cannot match, because they need a kind of fact that is not there.
 */
final class IdleRules {
  /** The type in {@code new Type(}, {@code Type.of(} or {@code $type}. */
  private static final Pattern STATED = Pattern.compile("insertLogical\\(\\s*(?:new |\\$)?(\\w+)");

  /** A rule needs a fact for each name in {@code needs}, and may state those in {@code states}. */
  private record Shape(String rule, List<String> needs, Set<String> states) {}

  private static final ClassValue<Set<String>> NAMES =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> kind) {
          return Stream.concat(Stream.of(kind), ClassUtils.getAllInterfaces(kind).stream())
              .map(Class::getSimpleName)
              .collect(toSet());
        }
      };

  private final List<Shape> shapes = new ArrayList<>();

  /** The rules of {@code authors} are never idle, so that their faults always show. */
  IdleRules(List<CompilationUnit> units, Set<String> authors) {
    Set<String> facts = BuiltIn.factClasses().keySet();
    for (CompilationUnit unit : units) {
      for (Outline outline : unit.outlines()) {
        for (RuleInfo rule : outline.rules()) {
          shapes.add(
              new Shape(
                  rule.name(),
                  rule.patterns().stream()
                      .filter(
                          each ->
                              each.kind() == Outline.PartKind.JOINED_PATTERN
                                  && !authors.contains(rule.name()))
                      .map(Outline.Part::name)
                      .filter(facts::contains)
                      .toList(),
                  STATED
                      .matcher(outline.code())
                      .region(rule.then(), rule.end())
                      .results()
                      .map(word -> StringUtils.capitalize(word.group(1)))
                      .filter(facts::contains)
                      .collect(toSet())));
        }
      }
    }
  }

  /** Those that cannot match while these are the only kinds of fact. */
  Set<String> among(Set<Class<?>> kinds) {
    return idle(namesOf(kinds.stream()));
  }

  /** A guess at those that stay idle, when the other rules add their facts to these kinds. */
  Set<String> startingFrom(Set<Class<?>> kinds) {
    Set<String> names = namesOf(kinds.stream());
    Set<String> stated = new HashSet<>();
    while (names.addAll(
        namesOf(
            shapes.stream()
                .filter(each -> names.containsAll(each.needs()))
                .flatMap(each -> each.states().stream())
                .filter(stated::add)
                .map(IdleRules::factClass)))) {
      // Each round follows the facts one rule further.
    }
    return idle(names);
  }

  private Set<String> idle(Set<String> names) {
    return shapes.stream()
        .filter(each -> !names.containsAll(each.needs()))
        .map(Shape::rule)
        .collect(toSet());
  }

  private static Set<String> namesOf(Stream<Class<?>> kinds) {
    return kinds.flatMap(kind -> NAMES.get(kind).stream()).collect(toCollection(HashSet::new));
  }

  private static Class<?> factClass(String name) {
    try {
      return Class.forName(
          requireNonNull(BuiltIn.factClasses().get(name)), false, IdleRules.class.getClassLoader());
    } catch (ClassNotFoundException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
