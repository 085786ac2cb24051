package io.taintwise.rulebook.tree;

import static java.util.stream.Collectors.joining;

import io.taintwise.fact.value.Quantity;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/**
 * The type of a value in a rule. Every whole number is a {@code Long}.
 *
 * @param arguments the types of a list's items, or of a map's keys and values
 * @param declared the author's declaration, or null for any other type
 */
public record ValueType(Class<?> raw, List<ValueType> arguments, @Nullable DeclaredType declared) {
  public static final ValueType TEXT = of(String.class);
  public static final ValueType BOOLEAN = of(Boolean.class);
  public static final ValueType WHOLE = of(Long.class);
  public static final ValueType FRACTION = of(Fraction.class);
  public static final ValueType QUANTITY = of(Quantity.class);
  public static final ValueType DURATION = of(Duration.class);
  public static final ValueType INSTANT = of(Instant.class);
  public static final ValueType ANY = of(Object.class);

  /** The type of {@code null}, which fits everywhere. */
  public static final ValueType NULL = of(Void.class);

  public static ValueType of(Class<?> raw, ValueType... arguments) {
    return new ValueType(raw, List.of(arguments), null);
  }

  public static ValueType of(DeclaredType declared) {
    return new ValueType(DeclaredFact.class, List.of(), declared);
  }

  public boolean is(Class<?> type) {
    return type.isAssignableFrom(raw);
  }

  public boolean isNumber() {
    return raw == Long.class || raw == Fraction.class;
  }

  /** A number or a quantity. These mix, since 8 GPUs are the quantity 8. */
  public boolean isAmount() {
    return isNumber() || raw == Quantity.class;
  }

  /** Whether arithmetic applies to it. */
  public boolean isMeasure() {
    return isAmount() || raw == Duration.class || raw == Instant.class;
  }

  public boolean isOrdered() {
    return is(Comparable.class) && raw != Boolean.class && !raw.isEnum();
  }

  /** Whether a rule can state it and match it. */
  public boolean isFact() {
    return declared != null || (raw.getName().startsWith("io.taintwise.fact.") && !raw.isEnum());
  }

  public ValueType argument(int index) {
    return index < arguments.size() ? arguments.get(index) : ANY;
  }

  /** Whether every value of the other type is one of this. */
  public boolean includes(ValueType other) {
    if (other.raw == Void.class) {
      return true;
    }
    for (int index = 0; index < arguments.size(); index++) {
      if (!argument(index).includes(other.argument(index))) {
        return false;
      }
    }
    return other.is(raw) && (declared == null || declared.equals(other.declared));
  }

  /** Whether some value could be of both types. */
  public boolean overlaps(ValueType other) {
    return includes(other)
        || other.includes(this)
        || (isFact() && other.isFact() && raw.isInterface() && other.raw.isInterface())
        || (!arguments.isEmpty() && other.arguments.isEmpty() && (is(other.raw) || other.is(raw)));
  }

  /** The narrowest type that values of both types can be given as; null if that says nothing. */
  public @Nullable ValueType commonWith(ValueType other) {
    if (includes(other) || other.includes(this)) {
      return includes(other) ? this : other;
    }
    if (isAmount() && other.isAmount()) {
      return isNumber() && other.isNumber() ? FRACTION : QUANTITY;
    }
    return ClassUtils.getAllInterfaces(raw).stream()
        .map(ValueType::of)
        .filter(shared -> shared.isFact() && shared.includes(other))
        .findFirst()
        .orElse(null);
  }

  public boolean hasInstance(@Nullable Object value) {
    return raw.isInstance(value)
        && (declared == null
            || (value instanceof DeclaredFact fact && fact.type().equals(declared)));
  }

  /** As a rule writes it. */
  @Override
  public String toString() {
    String name =
        declared != null
            ? declared.name()
            : raw == Void.class
                ? "null"
                : raw == Long.class
                    ? "long"
                    : raw == Boolean.class
                        ? "boolean"
                        : raw == Fraction.class ? "double" : raw.getSimpleName();
    return arguments.isEmpty()
        ? name
        : arguments.stream().map(ValueType::toString).collect(joining(", ", name + "<", ">"));
  }
}
