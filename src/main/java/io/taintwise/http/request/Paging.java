package io.taintwise.http.request;

import static java.util.Objects.requireNonNullElse;

import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which part of a long list a client wants. */
public final class Paging {
  @QueryParam("offset")
  @Nullable Long offset;

  @QueryParam("limit")
  public @Nullable Long limit;

  public <T> List<T> of(Stream<T> sorted, long defaultLimit) {
    return sorted
        .skip(requireNonNullElse(offset, 0L))
        .limit(requireNonNullElse(limit, defaultLimit))
        .toList();
  }
}
