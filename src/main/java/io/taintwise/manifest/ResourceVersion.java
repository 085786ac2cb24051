package io.taintwise.manifest;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;

import org.apache.commons.lang3.StringUtils;

/**
 * An object's version, as the text that it came as. Kubernetes orders those that are decimal
 * numbers, and sets no limit on their length.
 */
public record ResourceVersion(String text) {
  public static final ResourceVersion NONE = new ResourceVersion("");

  /** An API server takes an empty version, or 0, to mean any. */
  public boolean isSet() {
    return !significant().isEmpty();
  }

  /** False unless both can be ordered. */
  public boolean isBefore(ResourceVersion other) {
    return StringUtils.isNumeric(significant())
        && StringUtils.isNumeric(other.significant())
        && comparing(String::length)
                .thenComparing(naturalOrder())
                .compare(significant(), other.significant())
            < 0;
  }

  /** The same whichever of the two is asked. */
  ResourceVersion laterOf(ResourceVersion other) {
    return isBefore(other) || (!other.isBefore(this) && text.compareTo(other.text) < 0)
        ? other
        : this;
  }

  private String significant() {
    return StringUtils.stripStart(text, "0");
  }
}
