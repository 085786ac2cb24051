package io.taintwise.problem;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the name that a user probably meant. */
public final class Spelling {
  private Spelling() {}

  /**
   * The known name that differs only by case or a slip of the finger, or null. Strict enough to
   * warn on.
   */
  public static @Nullable String intendedNameOfTypo(String written, Collection<String> known) {
    return nearest(written, known, written.length() >= 8 ? 2 : written.length() >= 4 ? 1 : 0);
  }

  /** Whether it is this name, but for case or a slip of the finger. */
  public static boolean isNear(String written, String name) {
    return intendedNameOfTypo(written, List.of(name)) != null;
  }

  /** "; did you mean `x`?" for a name that is known to be wrong, or empty. */
  public static String suggestion(String written, Collection<String> known) {
    String near = nearest(written, known, Math.min(4, 1 + written.length() / 3));
    return near == null ? "" : "; did you mean `" + near + "`?";
  }

  private static @Nullable String nearest(String written, Collection<String> known, int limit) {
    LevenshteinDistance distance = new LevenshteinDistance(limit);
    String lower = written.toLowerCase(Locale.ROOT);
    String best = null;
    int least = limit + 1;
    for (String name : known) {
      String other = name.toLowerCase(Locale.ROOT);
      int found = swapsNeighbours(lower, other) && limit > 0 ? 1 : distance.apply(lower, other);
      if (found >= 0
          && (found < least || (found == least && best != null && name.compareTo(best) < 0))) {
        best = name;
        least = found;
      }
    }
    return best;
  }

  private static boolean swapsNeighbours(String one, String other) {
    int at = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    return at >= 0
        && one.length() == other.length()
        && at + 1 < one.length()
        && other.equals(
            one.substring(0, at) + one.charAt(at + 1) + one.charAt(at) + one.substring(at + 2));
  }
}
