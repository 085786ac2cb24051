package io.taintwise.rulebook.eval;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results of one {@code accumulate} for one match. Sums and averages are exact. */
public record Totals(List<@Nullable Object> values) {}
