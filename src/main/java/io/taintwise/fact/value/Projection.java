package io.taintwise.fact.value;

import java.util.List;
import java.util.Map;

/**
 * What an object has at the paths that the rules name. Nothing else of its manifest is kept.
 *
 * @param values an entry for each path that was read, even if nothing was there
 */
public record Projection(Map<String, List<?>> values) {
  public static final Projection NONE = new Projection(Map.of());

  /** Taking a path that was not read for an empty one could switch a protection off. */
  public <T> List<T> at(String path, Class<T> type) {
    List<?> found = values.get(path);
    if (found == null) {
      throw new IllegalArgumentException(
          "`"
              + path
              + "` was not read; write the path out in the call, as in text(\"spec.nodeName\")");
    }
    return found.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
