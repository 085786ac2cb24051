package io.taintwise.rulebook.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of an author's. Its body is added once all functions are known, since they may call
 * each other.
 */
public final class RuleFunction {
  private final String name;
  private final List<ValueType> parameters;
  private final ValueType result;
  private @Nullable Expr body;

  public RuleFunction(String name, List<ValueType> parameters, ValueType result) {
    this.name = name;
    this.parameters = parameters;
    this.result = result;
  }

  public List<ValueType> parameters() {
    return parameters;
  }

  public ValueType result() {
    return result;
  }

  /** Null if it has an error, and then the rules do not load. */
  public @Nullable Expr body() {
    return body;
  }

  public void setBody(Expr body) {
    this.body = body;
  }

  @Override
  public String toString() {
    return name;
  }
}
