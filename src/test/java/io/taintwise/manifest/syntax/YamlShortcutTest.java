package io.taintwise.manifest.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.taintwise.testing.ConformanceCase;
import io.taintwise.testing.Fixtures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shortcut for large inputs gives the tokens that the full parser gives. */
class YamlShortcutTest {
  private static final List<String> SLIPS =
      List.of(
          " ", "  ", "\n", "\r\n", "\t", ":", ": ", "- ", "-", "#", " # c", "\n# c\n", "'", "''",
          "\"", "\\", "&a ", "*a", "|", ">-", "{}", "[]", "{", "]", ",", "~", "é", "\u0085", "? ",
          "<<: ", "\n---\n", "\n...\n", "yes", "0x1f", "\n  ", "\n- ", "\r", "%", "!!str ");

  @Test
  void onDumpsInEveryStyleAndOnAnySlipInThem() throws IOException {
    Random random = new Random(1);
    List<ConformanceCase> cases = ConformanceCase.all();
    int readable = 0;
    for (int round = 0; round < 3000; round++) {
      StringBuilder text =
          new StringBuilder(
              dump(
                  cases.get(random.nextInt(cases.size())).objects().stream().limit(3).toList(),
                  random));
      for (int slips = round % 3; slips > 0; slips--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            Math.min(text.length(), at + random.nextInt(3)),
            SLIPS.get(random.nextInt(SLIPS.size())));
      }
      Optional<List<String>> full = tokens(text.toString(), false);
      Optional<List<String>> shortened = tokens(text.toString(), true);
      // A quote that runs on across unindented lines is against the standard, and only the full
      // parser forgives it.
      if (shortened.isPresent() || !text.toString().matches("(?s).*['\"].*") || round % 3 == 0) {
        assertThat(shortened).as("%s", text).isEqualTo(full);
      }
      readable += shortened.isPresent() ? 1 : 0;
    }
    assertThat(readable).isBetween(1500, 2900);
  }

  @Test
  void aFaultInALargeDumpKeepsItsLine() {
    String item = "- apiVersion: v1\n  kind: Namespace\n  metadata:\n    name: n%d\n";
    String dump =
        "apiVersion: v1\nitems:\n"
            + IntStream.range(0, 30_000).mapToObj(item::formatted).collect(joining());
    assertThat(Fixtures.input(dump + "kind: List\n").objects()).hasSize(30_000);
    assertThatThrownBy(() -> Fixtures.input(dump + "- a: b: c\n"))
        .hasMessageStartingWith("test.yaml:120003: not valid YAML");
    assertThatThrownBy(
            () ->
                Fixtures.input(
                    dump
                        + "- apiVersion: v1\n  kind: Node\n  metadata:\n    name: 7\nkind: List\n"))
        .hasMessageStartingWith("test.yaml:120006");
  }

  private static String dump(List<JsonNode> objects, Random random) throws IOException {
    YAMLMapper mapper =
        YAMLMapper.builder()
            .configure(YAMLGenerator.Feature.MINIMIZE_QUOTES, random.nextBoolean())
            .configure(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR, random.nextBoolean())
            .build();
    StringBuilder text = new StringBuilder();
    for (Object document :
        random.nextBoolean()
            ? objects
            : List.of(new TreeMap<>(Map.of("items", objects, "kind", "List")))) {
      text.append(mapper.writeValueAsString(document));
    }
    return random.nextInt(4) == 0 ? text.toString().replace("\n", "\r\n") : text.toString();
  }

  /** Empty when the text is refused. */
  private static Optional<List<String>> tokens(String text, boolean large) {
    YamlTokens tokens = new YamlTokens(new ByteArrayInputStream(text.getBytes(UTF_8)), large);
    List<String> seen = new ArrayList<>();
    try {
      for (Tokens.Token token = tokens.next(); token != Tokens.Token.EOF; token = tokens.next()) {
        seen.add(
            token == Tokens.Token.END ? "END" : token + " " + tokens.text() + " @" + tokens.line());
        if (token == Tokens.Token.MAP && seen.size() % 5 == 0) {
          tokens.skipChildren();
        }
      }
      return Optional.of(seen);
    } catch (IOException refused) {
      return Optional.empty();
    }
  }
}
