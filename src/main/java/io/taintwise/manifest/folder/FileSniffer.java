package io.taintwise.manifest.folder;

import static java.util.stream.Collectors.toSet;

import io.taintwise.manifest.kinds.Kind;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Guesses what a file holds from its start, without parsing it, since it may be a template or no
 * YAML at all.
 */
record FileSniffer(String head) {
  private static final int HEAD_BYTES = 1 << 20;

  /** A top-level key of a YAML document or of a list's item, or any key in JSON or in braces. */
  private static final String KEY =
      "(?m)(?:^(?:- )?|[{,]\\s*)[\"']?%s[\"']?\\s*:[ \\t]*[\"']?([\\w./-]*)";

  private static final Pattern KIND = Pattern.compile(KEY.formatted("kind"));
  private static final Pattern API_VERSION = Pattern.compile(KEY.formatted("apiVersion"));
  private static final Pattern METADATA = Pattern.compile(KEY.formatted("(?:metadata|items)"));
  private static final Pattern POLICY =
      Pattern.compile(
          "(?m)^[\\s-]*\"?(taints|startupTaints|nodeTaints|deschedulerPolicy)\"?\\s*:(?!\\s*(\\[]|\\{}|null))");

  /** Null if the file cannot be read. */
  static @Nullable FileSniffer of(Path file) {
    try (InputStream in = Text.unzipped(Files.newInputStream(file))) {
      return new FileSniffer(Text.decode(in.readNBytes(HEAD_BYTES)));
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** It is meant to be a manifest of a kind that rules decide on, so a fault in it is an error. */
  boolean isDecidedOn(NamedPaths paths) {
    Set<String> kinds = values(KIND);
    Set<String> versions = values(API_VERSION);
    boolean hasMetadata = METADATA.matcher(head).find();
    if (kinds.isEmpty()) {
      return hasMetadata && Kinds.all().stream().map(Kind::apiVersion).anyMatch(versions::contains);
    }
    return (hasMetadata || !versions.isEmpty())
        && kinds.stream().anyMatch(name -> paths.names(name) || isKnown(name, versions));
  }

  /** Whether it is, perhaps with a slip, a known kind or a list of one. */
  private static boolean isKnown(String name, Set<String> versions) {
    String item = name.replaceFirst("List$", "");
    return name.equals("List")
        || Kinds.all().stream()
            .filter(kind -> Spelling.isNear(item, kind.name()))
            .anyMatch(
                kind -> versions.isEmpty() || versions.stream().anyMatch(each -> fits(each, kind)));
  }

  private static boolean fits(String apiVersion, Kind kind) {
    String group = Kinds.groupOf(apiVersion);
    return group.isEmpty()
        || group.equals(kind.servedGroup())
        || Spelling.isNear(group, kind.group());
  }

  private Set<String> values(Pattern key) {
    return key.matcher(head).results().map(each -> each.group(1)).collect(toSet());
  }

  /** The first key in it that carries taint policy. */
  Optional<String> policyKey() {
    return POLICY.matcher(head).results().map(each -> each.group(1)).findFirst();
  }

  static boolean isLibraryChart(Path file) {
    FileSniffer chart = of(file);
    return chart != null
        && chart.head.lines().anyMatch(line -> line.matches("type:\\s*[\"']?library\\b.*"));
  }
}
