package io.taintwise.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.jackson.ObjectMapperCustomizer;
import io.taintwise.report.Json;
import jakarta.inject.Singleton;

/** Makes the routes write JSON as the commands do. */
@Singleton
public final class JsonSettings implements ObjectMapperCustomizer {
  @Override
  public void customize(ObjectMapper mapper) {
    Json.configure(mapper);
  }
}
