package io.taintwise.manifest.kinds;

import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens;
import io.taintwise.manifest.syntax.Value;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what one part of the last few objects came to. Replicas follow each other in a dump,
 * and many applications are alike, so most parts repeat.
 */
final class LastParsedCache<T> {
  private static final int SLOTS = 64;

  /** Only its final fields are read, so a race between two readers just loses an entry. */
  private static final class Parsed<T> {
    private final @Nullable Value[] values;
    private final Object context;
    private final T read;

    Parsed(@Nullable Value[] values, Object context, T read) {
      this.values = values;
      this.context = context;
      this.read = read;
    }

    boolean repeatsIn(@Nullable Value[] others, Object otherContext) {
      for (int index = 0; index < values.length; index++) {
        Value value = values[index];
        Value other = others[index];
        if (value == null ? other != null : (other == null || !value.isLike(other))) {
          return false;
        }
      }
      return context.equals(otherContext);
    }
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // Java has no generic arrays.
  private final @Nullable Parsed<T>[] recent = new Parsed[SLOTS];

  private volatile @Nullable Parsed<T> last;

  /** {@code reader} may look only at these keys of the map, and at the context. */
  T read(Field map, List<String> keys, Object context, Supplier<T> reader) {
    Value value = map.is(Tokens.Token.MAP) ? map.value() : null;
    if (value == null) {
      return reader.get();
    }
    @Nullable Value[] values = new Value[keys.size()];
    for (int index = 0; index < values.length; index++) {
      values[index] = value.get(keys.get(index));
    }
    Parsed<T> known = last;
    if (known != null && known.repeatsIn(values, context)) {
      return known.read;
    }
    int slot = slotOf(values, context);
    known = recent[slot];
    if (known == null || !known.repeatsIn(values, context)) {
      T read = reader.get();
      // A fault has to be reported for every object that has it.
      if (!map.isSound()) {
        return read;
      }
      known = new Parsed<>(values, context, read);
      recent[slot] = known;
    }
    last = known;
    return known.read;
  }

  private static int slotOf(@Nullable Value[] values, Object context) {
    int hash = context.hashCode();
    for (Value value : values) {
      hash = 31 * hash + (value == null ? 0 : value.contentHash());
    }
    return Math.floorMod((hash * 0x9E3779B1) >> 16, SLOTS);
  }
}
