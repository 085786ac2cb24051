package io.taintwise.manifest.kinds;

import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens;
import io.taintwise.manifest.syntax.Value;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what one part of the last few objects came to. Replicas follow each other in a dump,
 * and many applications are alike, so most parts repeat.
 */
final class LastParsedCache<T> {
  private static final int SLOTS = 64;

  /** Only its final fields are read, so a race between two readers just loses an entry. */
  private record Parsed<T>(Value source, Object context, T read) {
    boolean repeatsIn(Value otherSource, Object otherContext) {
      return source.isLike(otherSource) && context.equals(otherContext);
    }
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // Java has no generic arrays.
  private final @Nullable Parsed<T>[] recent = new Parsed[SLOTS];

  private volatile @Nullable Parsed<T> last;

  private final String[] keys;

  LastParsedCache(String... keys) {
    this.keys = keys;
  }

  T read(Field map, Supplier<T> reader) {
    return read(map, "", reader);
  }

  /** {@code reader} may look only at this cache's keys of the map, and at the context. */
  T read(Field map, Object context, Supplier<T> reader) {
    Value value = map.is(Tokens.Token.MAP) ? map.value() : null;
    if (value == null) {
      return reader.get();
    }
    Value source = value.select(keys);
    Parsed<T> known = last;
    if (known != null && known.repeatsIn(source, context)) {
      return known.read;
    }
    int hash = 31 * context.hashCode() + source.contentHash();
    int slot = Math.floorMod((hash * 0x9E3779B1) >> 16, SLOTS);
    known = recent[slot];
    if (known == null || !known.repeatsIn(source, context)) {
      T read = reader.get();
      // A fault has to be reported for every object that has it.
      if (!map.findings().errors().isEmpty() || !map.findings().warnings().isEmpty()) {
        return read;
      }
      known = new Parsed<>(source, context, read);
      recent[slot] = known;
    }
    last = known;
    return known.read;
  }
}
