package io.taintwise.manifest.folder;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Refusal;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a kustomization.yaml says of other files. All paths are absolute.
 *
 * @param component it only changes what another one builds
 */
record Kustomization(
    Path folder, boolean component, boolean usesHelm, Set<Path> resources, Set<Path> patches) {
  static boolean isOne(String name) {
    return name.equals("kustomization.yaml")
        || name.equals("kustomization.yml")
        || name.equals("Kustomization");
  }

  /** One that cannot be read names nothing. Rendering it will say what is wrong. */
  static Kustomization read(Path file) {
    Path folder = requireNonNullElse(file.getParent(), Path.of(""));
    Value document = Value.of(Map.of(), 0);
    try {
      document = Documents.whole("", Folders.bytes(file)).stream().findFirst().orElse(document);
    } catch (Refusal unreadable) {
      // It stays empty.
    }
    Field root = Field.quiet(document);
    return new Kustomization(
        folder,
        root.get("kind").text().equals("Component"),
        root.get("helmCharts").present(),
        paths(folder, root, "resources", "bases", "components"),
        paths(
            folder,
            root,
            "patches",
            "patchesStrategicMerge",
            "patchesJson6902",
            "replacements",
            "transformers",
            "generators",
            "configurations"));
  }

  private static Set<Path> paths(Path folder, Field root, String... keys) {
    return Stream.of(keys)
        .flatMap(key -> root.get(key).items().stream())
        .map(each -> each.is(Tokens.Token.MAP) ? each.get("path").text() : each.text())
        .filter(text -> !text.isEmpty() && text.chars().allMatch(letter -> letter >= ' '))
        .map(text -> Exclusions.absolute(folder.resolve(text)))
        .collect(toSet());
  }
}
