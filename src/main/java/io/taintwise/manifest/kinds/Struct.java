package io.taintwise.manifest.kinds;

import io.taintwise.manifest.syntax.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The fields of a policy of our own, or of a part of it. Its reader, JSON schema and CRD all come
 * from here.
 */
public final class Struct {
  /** One of the fields. */
  record Member<T>(String name, Shape<T> shape) {
    T in(Field parent) {
      return shape.read(parent.get(name));
    }

    Optional<T> ifIn(Field parent) {
      return parent.get(name).present() ? Optional.of(in(parent)) : Optional.empty();
    }
  }

  private final Map<String, Object> schemas = new LinkedHashMap<>();
  private final List<String> required = new ArrayList<>();

  <T> Member<T> optional(String name, Shape<T> shape, String description) {
    schemas.put(
        name, (description.isEmpty() ? shape : shape.with("description", description)).schema());
    return new Member<>(name, shape);
  }

  <T> Member<T> required(String name, Shape<T> shape, String description) {
    required.add(name);
    return optional(name, shape, description);
  }

  /** Reports the fields that are unknown or missing. */
  Field checked(Field object) {
    object.only(schemas.keySet().toArray(String[]::new));
    required.forEach(name -> object.get(name).required());
    return object;
  }

  <T> Shape<T> readBy(Function<Field, T> reader) {
    return new Shape<>(schema(), field -> reader.apply(checked(field)));
  }

  public Map<String, Object> schema() {
    return Map.of(
        "type",
        "object",
        "required",
        required,
        "additionalProperties",
        false,
        "properties",
        schemas);
  }
}
