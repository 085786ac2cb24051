package io.taintwise.manifest.kinds;

import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens;
import io.taintwise.manifest.syntax.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what one part of the last object came to. Replicas follow each other in a dump, so most
 * parts repeat.
 */
final class LastParsedCache<T> {
  private record Last<T>(List<Optional<Value>> values, Object context, T read) {}

  private volatile @Nullable Last<T> last;

  /** {@code reader} may look only at these keys of the map, and at the context. */
  T read(Field map, List<String> keys, Object context, Supplier<T> reader) {
    Value value = map.is(Tokens.Token.MAP) ? map.value() : null;
    if (value == null) {
      return reader.get();
    }
    Last<T> before = last;
    if (before != null
        && before.context().equals(context)
        && repeats(value, keys, before.values())) {
      return before.read();
    }
    T read = reader.get();
    // A fault has to be reported for every object that has it.
    last =
        map.isSound()
            ? new Last<>(
                keys.stream().map(key -> Optional.ofNullable(value.get(key))).toList(),
                context,
                read)
            : null;
    return read;
  }

  private static boolean repeats(Value map, List<String> keys, List<Optional<Value>> before) {
    for (int index = 0; index < keys.size(); index++) {
      Value value = map.get(keys.get(index));
      Value old = before.get(index).orElse(null);
      if (value == null ? old != null : (old == null || !value.isLike(old))) {
        return false;
      }
    }
    return true;
  }
}
