package io.taintwise.manifest.kinds;

import io.taintwise.fact.value.BindingNeeds;
import io.taintwise.fact.value.Names;
import io.taintwise.fact.value.Owner;
import io.taintwise.fact.value.PodNeeds;
import io.taintwise.fact.value.Quantity;
import io.taintwise.fact.value.Times;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.manifest.syntax.Field;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes equal values one instance, so that replicas share their labels, owners and tolerations. */
public final class Interner {
  /** Values that never repeat would otherwise pile up. */
  private static final int MOST = 100_000;

  private final Map<Object, Object> values = new ConcurrentHashMap<>();
  private final Map<String, Instant> instants = new ConcurrentHashMap<>();
  private final Map<String, Long> quantities = new ConcurrentHashMap<>();
  private final Map<String, Boolean> keys = new ConcurrentHashMap<>();

  final LastParsedCache<Map<String, String>> labels = new LastParsedCache<>();
  final LastParsedCache<List<Owner>> owners = new LastParsedCache<>();
  final LastParsedCache<Optional<Owner>> controllers = new LastParsedCache<>();
  final LastParsedCache<TolerationList> tolerations = new LastParsedCache<>();
  final LastParsedCache<PodNeeds> needs = new LastParsedCache<>();
  final LastParsedCache<BindingNeeds> bindingNeeds = new LastParsedCache<>();

  final LastParsedCache<TolerationList> clusterTolerations = new LastParsedCache<>();
  final LastParsedCache<Optional<TolerationList>> applied = new LastParsedCache<>();
  final LastParsedCache<Map<String, String>> annotations = new LastParsedCache<>();

  @SuppressWarnings(
      "unchecked") // An equal value is of the same type, or of one that behaves the same.
  <T> T of(T value) {
    Object known = values.get(value);
    if (known != null) {
      return (T) known;
    }
    bounded(values).put(value, value);
    return value;
  }

  @Nullable Instant instant(Field field) {
    return field.present()
        ? field.parsed(text -> bounded(instants).computeIfAbsent(text, Times::instant))
        : null;
  }

  long quantity(String text) {
    return bounded(quantities).computeIfAbsent(text, first -> Quantity.of(first).thousandths());
  }

  boolean isKey(String text) {
    return bounded(keys).computeIfAbsent(text, Names::isKey);
  }

  private static <K, V> Map<K, V> bounded(Map<K, V> map) {
    if (map.size() > MOST) {
      map.clear();
    }
    return map;
  }
}
