package io.taintwise.rulebook.check;

import io.taintwise.rulebook.syntax.Syntax;
import io.taintwise.rulebook.syntax.Syntax.Kind;
import java.util.List;
import java.util.stream.Stream;

/** Takes a rule's {@code or}s apart, since each choice binds its variables in its own way. */
final class Alternatives {
  private static final int MOST = 64;

  private Alternatives() {}

  /**
   * Each way to meet the condition, as conditions with no {@code and} or {@code or} at their top.
   */
  static List<List<Syntax>> of(Syntax condition) {
    if (condition.kind() != Kind.AND && condition.kind() != Kind.OR) {
      return List.of(List.of(condition));
    }
    List<List<Syntax>> ways = condition.kind() == Kind.AND ? List.of(List.of()) : List.of();
    for (Syntax part : condition.parts()) {
      List<List<Syntax>> own = of(part);
      ways =
          condition.kind() == Kind.OR
              ? joined(ways, own)
              : ways.stream()
                  .flatMap(first -> own.stream().map(rest -> joined(first, rest)))
                  .toList();
      if (ways.size() > MOST || ways.get(0).size() > ClauseChecker.MOST_CLAUSES) {
        throw ClauseChecker.tooLarge(part.span());
      }
    }
    return ways;
  }

  private static <T> List<T> joined(List<T> first, List<T> rest) {
    return Stream.concat(first.stream(), rest.stream()).toList();
  }
}
