package io.taintwise.rulebook.compile;

import static java.util.Objects.requireNonNull;

import java.io.ObjectInput;
import java.io.ObjectOutput;
import org.drools.base.base.ValueResolver;
import org.drools.base.reteoo.BaseTuple;
import org.drools.base.rule.ContextEntry;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.rule.FactHandle;

/** Where Drools leaves one side of a join while it goes through the other. */
@SuppressWarnings("serial") // Sessions are never serialized.
final class JoinContext implements ContextEntry {
  private @Nullable BaseTuple match;
  private @Nullable FactHandle fact;

  BaseTuple match() {
    return requireNonNull(match);
  }

  FactHandle fact() {
    return requireNonNull(fact);
  }

  @Override
  public void updateFromTuple(ValueResolver resolver, BaseTuple tuple) {
    match = tuple;
  }

  @Override
  public void updateFromFactHandle(ValueResolver resolver, FactHandle handle) {
    fact = handle;
  }

  @Override
  public void resetTuple() {
    match = null;
  }

  @Override
  public void resetFactHandle() {
    fact = null;
  }

  @Override
  public @Nullable ContextEntry getNext() {
    return null;
  }

  @Override
  public void setNext(ContextEntry entry) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void writeExternal(ObjectOutput out) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void readExternal(ObjectInput in) {
    throw new UnsupportedOperationException();
  }
}
