package io.taintwise.fact.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A way to a field, such as {@code spec.nodeName}, {@code metadata.labels['example.com/team']},
 * {@code status.conditions[type=Ready].status} or {@code spec.containers[0].image}. A list on the
 * way gives all of its items.
 */
public record FieldPath(List<Step> steps) {
  private static final Pattern STEP =
      Pattern.compile(
          "\\G(?:(?:^|\\.)([^.\\[]*)|\\[(?:'([^']*)'|\"([^\"]*)\")]|\\[([0-9]{1,9})]|\\[([\\w-]+)=(?:'([^']*)'|\"([^\"]*)\"|([^]'\"=]*))])");

  /**
   * One step: into the field {@code key}, or to the items whose {@code key} has {@code value}, or
   * to the item at {@code index}.
   */
  public record Step(String key, @Nullable String value, int index) {
    public boolean descends() {
      return value == null && index < 0;
    }
  }

  /** Throws {@link IllegalArgumentException}. */
  public static FieldPath parse(String text) {
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    int end = 0;
    while (end < text.length() && step.find()) {
      end = step.end();
      steps.add(
          step.group(4) != null
              ? new Step("", null, Integer.parseInt(step.group(4)))
              : step.group(5) != null
                  ? new Step(step.group(5), firstOf(step, 6), -1)
                  : new Step(firstOf(step, 1), null, -1));
    }
    if (end < text.length()) {
      throw new IllegalArgumentException(
          "`"
              + text
              + "` is not a path; write it like spec.nodeName, metadata.labels['example.com/team'] or status.conditions[type=Ready].status");
    }
    return new FieldPath(steps);
  }

  private static String firstOf(Matcher step, int group) {
    return step.group(group) != null ? step.group(group) : firstOf(step, group + 1);
  }

  /** The strings, numbers and booleans that it leads to in nested maps and lists, as text. */
  public List<String> textsIn(Object content) {
    List<?> values = itemsOf(content);
    for (Step step : steps) {
      Stream<?> each = values.stream();
      values =
          step.index() >= 0
              ? each.skip(step.index()).limit(1).toList()
              : step.descends()
                  ? each.flatMap(value -> fieldOf(value, step.key()).stream()).toList()
                  : each.filter(
                          value ->
                              fieldOf(value, step.key()).stream()
                                  .anyMatch(found -> found.toString().equals(step.value())))
                      .toList();
    }
    return values.stream().filter(value -> !(value instanceof Map)).map(Object::toString).toList();
  }

  private static List<?> fieldOf(Object value, String key) {
    return value instanceof Map<?, ?> map && map.get(key) != null
        ? itemsOf(map.get(key))
        : List.of();
  }

  private static List<?> itemsOf(Object value) {
    return value instanceof List<?> list ? list : List.of(value);
  }
}
