package io.taintwise.released;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads what was recorded from the released commit. */
final class Released {
  static final Path FOLDER = Path.of("src/test/resources/released");

  private Released() {}

  static List<JsonNode> lines(String file) {
    return Stream.of(Fixtures.read(FOLDER.resolve(file)).split("\n", -1))
        .filter(line -> !line.isEmpty())
        .map(Fixtures::json)
        .toList();
  }

  static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }

  /** Every field at any depth, as its path and type: {@code .targets[].target string}. */
  static Set<String> fields(JsonNode value) {
    Set<String> fields = new TreeSet<>();
    collect(value, "", fields);
    return fields;
  }

  private static void collect(JsonNode value, String path, Set<String> fields) {
    fields.add(path + " " + value.getNodeType().name().toLowerCase(Locale.ROOT));
    if (value.isArray()) {
      value.forEach(item -> collect(item, path + "[]", fields));
    } else {
      value.forEachEntry((name, field) -> collect(field, path + "." + name, fields));
    }
  }
}
