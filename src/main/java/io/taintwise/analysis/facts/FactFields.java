package io.taintwise.analysis.facts;

import static java.util.Comparator.comparing;

import io.taintwise.fact.object.Labelled;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Resources;
import io.taintwise.fact.value.Times;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.rulebook.check.Library;
import io.taintwise.rulebook.tree.DeclaredFact;
import io.taintwise.rulebook.tree.JavaMember;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A fact's fields, under the names that rules use, as plain maps, lists and text. */
public final class FactFields {
  private FactFields() {}

  /** A field that is null has the value null. */
  public static Map<String, @Nullable Object> of(Object fact) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    if (fact instanceof DeclaredFact declared) {
      declared.fields().forEach((name, value) -> fields.put(name, plain(value)));
    }
    for (JavaMember member : Library.methods(fact.getClass(), true)) {
      if (member.isField()) {
        fields.put(member.name(), valueOf((Method) member.code(), fact));
      }
    }
    return fields;
  }

  private static @Nullable Object valueOf(Method field, Object fact) {
    try {
      return plain(field.invoke(fact));
    } catch (ReflectiveOperationException failed) {
      return "(fails: " + ExceptionUtils.getRootCause(failed).getMessage() + ")";
    }
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value == null
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof Ref) {
      return value;
    }
    if (value instanceof DeclaredFact) {
      return of(value);
    }
    if (value instanceof Labelled object) {
      return object.ref();
    }
    if (value instanceof Duration duration) {
      return Times.written(duration);
    }
    if (value instanceof TolerationList list) {
      return plain(list.entries());
    }
    if (value instanceof Collection<?> items) {
      Stream<?> ordered =
          value instanceof List
              ? items.stream()
              : items.stream().sorted(comparing(Object::toString));
      return ordered.map(FactFields::plain).toList();
    }
    Map<String, @Nullable Object> parts = new TreeMap<>();
    if (value instanceof Resources resources) {
      resources.thousandths().forEach((name, amount) -> parts.put(name, Resources.written(amount)));
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((key, item) -> parts.put(key.toString(), plain(item)));
    } else if (value instanceof Record
        && value.toString().startsWith(value.getClass().getSimpleName() + "[")) {
      // A record with a written form of its own, such as a taint, is shown in that form.
      for (RecordComponent part : value.getClass().getRecordComponents()) {
        if (part.getName().equals("ref")) {
          return valueOf(part.getAccessor(), value);
        }
        parts.put(part.getName(), valueOf(part.getAccessor(), value));
      }
    } else {
      return value.toString();
    }
    return parts;
  }
}
