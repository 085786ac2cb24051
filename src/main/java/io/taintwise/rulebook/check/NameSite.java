package io.taintwise.rulebook.check;

import io.taintwise.rulebook.tree.Expr;
import io.taintwise.rulebook.tree.JavaMember;
import java.util.List;
import java.util.Map;

/**
 * What may stand where a name is written. The language server completes and explains from it.
 *
 * @param members those of the value or type before the dot, or else of the pattern's fact
 * @param variables empty after a dot
 */
public record NameSite(Place place, List<JavaMember> members, Map<String, Expr> variables) {
  /** Where in a rule the name stands. */
  public enum Place {
    PATTERN_TYPE,
    VALUE,
    AFTER_DOT
  }
}
