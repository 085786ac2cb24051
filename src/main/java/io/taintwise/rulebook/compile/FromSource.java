package io.taintwise.rulebook.compile;

import io.taintwise.rulebook.tree.Expr;
import io.taintwise.rulebook.tree.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.drools.base.base.ValueResolver;
import org.drools.base.reteoo.BaseTuple;
import org.drools.base.rule.Declaration;
import org.drools.base.rule.accessor.DataProvider;
import org.jspecify.annotations.Nullable;

/**
 * What follows {@code from}, as Drools asks for it: a collection's items, one value, or nothing for
 * null.
 */
@SuppressWarnings("serial") // Rules are never serialized.
final class FromSource implements DataProvider {
  private final RuleCode code;
  private final Expr source;
  private final Class<?> wanted;
  private final List<Object> key;

  FromSource(RuleCode code, Expr source, Class<?> wanted) {
    this.code = code;
    this.source = source;
    this.wanted = wanted;
    key = code.key(List.of(source), wanted);
  }

  @Override
  public Iterator<?> getResults(BaseTuple match, ValueResolver resolver, Object context) {
    Object value =
        code.attempt(
            source.op() == Op.CONCLUSIONS ? "then" : "from",
            match,
            null,
            evaluator -> evaluator.value(source));
    List<FromItem> found = new ArrayList<>(1);
    for (Object item :
        value instanceof Collection<?> items ? items : Collections.singleton(value)) {
      if (wanted.isInstance(item)) {
        found.add(new FromItem(item));
      }
    }
    return found.iterator();
  }

  @Override
  public Declaration[] getRequiredDeclarations() {
    return new Declaration[0];
  }

  @Override
  public @Nullable Object createContext() {
    return null;
  }

  @Override
  public FromSource clone() {
    return this;
  }

  @Override
  public void replaceDeclaration(Declaration old, Declaration resolved) {}

  @Override
  public boolean isReactive() {
    return false;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FromSource that && key.equals(that.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }
}
