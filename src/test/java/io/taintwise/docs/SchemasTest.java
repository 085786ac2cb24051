package io.taintwise.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.taintwise.manifest.Folders;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Page;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** The JSON Schemas take what the docs show, and no misspelling of it. */
class SchemasTest {

  private static String schemaOf(String kind) {
    return Fixtures.read(Path.of("schemas", kind + ".schema.json"));
  }

  private static boolean isValid(String kind, String manifest) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(schemaOf(kind))
        .validate(manifest, InputFormat.YAML)
        .isEmpty();
  }

  private static void read(String manifest) {
    new ManifestReader().allowingSettings().read("policy.yaml", manifest.getBytes(UTF_8)).finish();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TaintPolicy", "EvictionExemption", "EvictionGuard", "Settings"})
  void theSchemaAndTheReaderTakeTheDocumentedExampleAndNoMisspeltField(String kind) {
    String example =
        Page.all().stream()
            .flatMap(page -> page.blocks().stream())
            .map(Page.Block::text)
            .filter(text -> text.contains("kind: " + kind + "\n"))
            .findFirst()
            .orElseThrow();
    assertThat(isValid(kind, example)).isTrue();
    read(example);
    assertThat(
            Pattern.compile("\\b(\\w+): ")
                .matcher(example)
                .region(example.indexOf("spec:"), example.length())
                .results())
        .filteredOn(key -> !List.of("pool", "app").contains(key.group(1)))
        .isNotEmpty()
        .allSatisfy(
            key -> {
              String misspelt = new StringBuilder(example).insert(key.end(1), "x").toString();
              assertThat(isValid(kind, misspelt)).as(misspelt).isFalse();
              assertThatThrownBy(() -> read(misspelt)).hasMessageContaining(key.group(1) + "x");
            });
  }

  @Test
  void theTestSchemaTakesEveryShippedTest() {
    var schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(schemaOf("RuleTest"));
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(10_000);
    for (String folder : List.of("rules", "examples/cookbook")) {
      for (Path file : Folders.files(Path.of(folder), name -> name.endsWith(".test.yaml"))) {
        // Jackson does not follow anchors.
        assertThat(new Yaml(options).loadAll(Fixtures.read(file)))
            .isNotEmpty()
            .allSatisfy(
                test ->
                    assertThat(
                            schema.validate(
                                new ObjectMapper()
                                    .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                                    .writeValueAsString(test),
                                InputFormat.JSON))
                        .as(file.toString())
                        .isEmpty());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"name", "given", "steps", "at", "taint", "expect", "evicted", "workload", "rule"})
  void theTestSchemaTakesNoMisspeltKey(String key) {
    String example = new Page(Path.of("docs/testing.md")).blocks().get(0).text();
    assertThat(isValid("RuleTest", example)).isTrue();
    assertThat(isValid("RuleTest", example.replace(key + ":", key + "x:"))).isFalse();
  }
}
