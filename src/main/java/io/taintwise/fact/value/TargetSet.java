package io.taintwise.fact.value;

import io.taintwise.fact.object.Target;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some targets, under a name by which other rules find them. */
public final class TargetSet implements TargetTest {
  private final String name;
  private final Set<Ref> refs;

  /** A set may have thousands of members, and is hashed with every fact that holds it. */
  private final int hash;

  public TargetSet(String name, Collection<Ref> refs) {
    this.name = name;
    this.refs = Set.copyOf(refs);
    hash = 31 * name.hashCode() + this.refs.hashCode();
  }

  public String name() {
    return name;
  }

  public Set<Ref> refs() {
    return refs;
  }

  @Override
  public boolean matches(Target target) {
    return refs.contains(target.ref());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof TargetSet set
            && hash == set.hash
            && name.equals(set.name)
            && refs.equals(set.refs));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return refs.size() + " target(s): " + name;
  }
}
