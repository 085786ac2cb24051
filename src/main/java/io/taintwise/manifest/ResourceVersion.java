package io.taintwise.manifest;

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
    String own = significant();
    String others = other.significant();
    boolean less =
        own.length() == others.length()
            ? own.compareTo(others) < 0
            : own.length() < others.length();
    return less && StringUtils.isNumeric(own) && StringUtils.isNumeric(others);
  }

  /** The same whichever of the two is asked. */
  ResourceVersion laterOf(ResourceVersion other) {
    boolean earlier = isBefore(other) || (!other.isBefore(this) && text.compareTo(other.text) < 0);
    return earlier ? other : this;
  }

  private String significant() {
    return StringUtils.stripStart(text, "0");
  }
}
