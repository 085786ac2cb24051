package io.taintwise.fact.value;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A version that compares by its numbers, as in {@code kubeletVersion < Version.of("1.30")}. A
 * suffix such as {@code -eks-1} does not count.
 */
public record Version(int major, int minor, int patch) implements Comparable<Version> {
  private static final Pattern FORM =
      Pattern.compile("v?([0-9]{1,9})\\.([0-9]{1,9})(?:\\.([0-9]{1,9}))?(?:[-+].*)?");
  private static final Comparator<Version> ORDER =
      comparingInt(Version::major)
          .thenComparingInt(Version::minor)
          .thenComparingInt(Version::patch);

  /** Reads {@code 1.30} or {@code v1.30.2}. Anything else fails the rule. */
  public static Version of(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "`" + text + "` is not a version, such as 1.30 or v1.30.2");
    }
    return new Version(
        Integer.parseInt(parts.group(1)),
        Integer.parseInt(parts.group(2)),
        Integer.parseInt(requireNonNullElse(parts.group(3), "0")));
  }

  @Override
  public int compareTo(Version other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return "v" + major + "." + minor + "." + patch;
  }
}
