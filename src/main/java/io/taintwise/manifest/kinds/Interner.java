package io.taintwise.manifest.kinds;

import io.taintwise.fact.value.BindingNeeds;
import io.taintwise.fact.value.Names;
import io.taintwise.fact.value.Owner;
import io.taintwise.fact.value.PodNeeds;
import io.taintwise.fact.value.Quantity;
import io.taintwise.fact.value.Resources;
import io.taintwise.fact.value.Times;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.manifest.syntax.Field;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Parses repeated values once and makes equal ones one instance, so that replicas share them. */
public final class Interner {
  /** Values that never repeat would otherwise pile up. */
  private static final int MOST = 100_000;

  private final Map<Object, Object> values = new ConcurrentHashMap<>();
  private final Map<String, Instant> instants = new ConcurrentHashMap<>();
  private final Map<String, Long> quantities = new ConcurrentHashMap<>();
  private final Map<String, Boolean> keys = new ConcurrentHashMap<>();

  final LastParsedCache<Map<String, String>> labels = new LastParsedCache<>("labels");
  final LastParsedCache<Map<String, String>> annotations = new LastParsedCache<>("annotations");
  final LastParsedCache<List<Owner>> owners = new LastParsedCache<>("ownerReferences");
  final LastParsedCache<Optional<Owner>> controllers = new LastParsedCache<>("ownerReferences");
  final LastParsedCache<TolerationList> tolerations = new LastParsedCache<>("tolerations");
  final LastParsedCache<TolerationList> clusterTolerations =
      new LastParsedCache<>("clusterTolerations");
  final LastParsedCache<Optional<TolerationList>> applied =
      new LastParsedCache<>(BindingReader.APPLIED);
  final LastParsedCache<PodNeeds> needs = new LastParsedCache<>(Outlines.of("podNeeds").keys());
  final LastParsedCache<BindingNeeds> bindingNeeds =
      new LastParsedCache<>(Outlines.of("bindingNeeds").keys());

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

  Resources resources(Field amounts) {
    if (!amounts.present()) {
      return Resources.NONE;
    }
    Map<String, Long> thousandths = new HashMap<>();
    for (Field amount : amounts.entries()) {
      thousandths.put(amount.key(), amount(amount));
    }
    return new Resources(Map.copyOf(thousandths));
  }

  /** A quantity in thousandths; 0 when it is absent or wrong. */
  long amount(Field quantity) {
    if (!quantity.present() || quantity.reportNegative()) {
      return 0;
    }
    try {
      return bounded(quantities)
          .computeIfAbsent(quantity.scalar(), text -> Quantity.of(text).thousandths());
    } catch (IllegalArgumentException wrong) {
      quantity.error(String.valueOf(wrong.getMessage()));
      return 0;
    }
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
