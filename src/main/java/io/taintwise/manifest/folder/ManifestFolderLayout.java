package io.taintwise.manifest.folder;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Helm charts and kustomizations among some files, and which of the other files belong to
 * them.
 */
final class ManifestFolderLayout {
  private final Map<Path, Path> charts = new TreeMap<>();
  private final Map<Path, Kustomization> kustomizations = new TreeMap<>();
  private final Set<Path> resources = new HashSet<>();
  private final Set<Path> patches = new HashSet<>();

  ManifestFolderLayout(List<Path> files) {
    files.stream()
        .filter(file -> nameOf(file).equals("Chart.yaml"))
        .forEach(file -> charts.put(folderOf(file), file));
    for (Path file : files) {
      if (Kustomization.isOne(nameOf(file)) && outermost(charts.keySet(), file) == null) {
        Kustomization each = Kustomization.read(file);
        kustomizations.put(folderOf(file), each);
        resources.addAll(each.resources());
        patches.addAll(each.patches());
      }
    }
  }

  /** Empty for a file that is to be read, if it is a manifest. */
  String reasonToSkip(Path file, boolean rendered) {
    Path whole = Exclusions.absolute(file);
    Path chart = outermost(charts.keySet(), file);
    if (chart != null) {
      // Its values may hold the descheduler's policy, and its crds are plain manifests.
      boolean plain =
          whole.equals(chart.resolve("values.yaml")) || whole.startsWith(chart.resolve("crds"));
      return rendered || !plain ? "part of a Helm chart" : "";
    }
    if (Kustomization.isOne(nameOf(file))) {
      return "a kustomization";
    }
    if (patches.contains(whole)) {
      return "a patch";
    }
    return rendered && isKustomized(file) ? "left to kustomize" : "";
  }

  boolean isKustomized(Path file) {
    return resources.contains(Exclusions.absolute(file))
        || outermost(kustomizations.keySet(), file) != null;
  }

  /**
   * What renders each chart, and each kustomization that no other one includes. The third word is
   * the folder.
   */
  List<List<String>> commands() {
    List<List<String>> commands = new ArrayList<>();
    for (Kustomization each : kustomizations.values()) {
      if (!each.component() && !resources.contains(Exclusions.absolute(each.folder()))) {
        List<String> command =
            List.of("kubectl", "kustomize", written(each.folder()), "--enable-helm");
        commands.add(usesHelm(each, new HashSet<>()) ? command : command.subList(0, 3));
      }
    }
    for (Path file : charts.values()) {
      Path above = outermost(kustomizations.keySet(), file);
      if (folderOf(file).equals(outermost(charts.keySet(), file))
          && (above == null
              || !usesHelm(requireNonNull(kustomizations.get(above)), new HashSet<>()))
          && !FileSniffer.isLibraryChart(file)) {
        commands.add(List.of("helm", "template", written(file.resolveSibling(""))));
      }
    }
    return commands;
  }

  private boolean usesHelm(Kustomization each, Set<Path> seen) {
    return each.usesHelm()
        || each.resources().stream()
            .filter(seen::add)
            .map(kustomizations::get)
            .anyMatch(other -> other != null && usesHelm(other, seen));
  }

  /** So that no tool takes it for a flag, a URL or the name of a repository. */
  private static String written(Path folder) {
    String text = folder.normalize().toString();
    return folder.isAbsolute() || text.startsWith("../") ? text : "./" + text;
  }

  private static @Nullable Path outermost(Set<Path> folders, Path file) {
    Path found = null;
    for (Path each = folderOf(file); each != null; each = each.getParent()) {
      found = folders.contains(each) ? each : found;
    }
    return found;
  }

  private static Path folderOf(Path file) {
    return requireNonNull(Exclusions.absolute(file).getParent());
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }
}
