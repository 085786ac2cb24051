package io.taintwise.http;

import io.quarkus.test.Mock;
import io.taintwise.cli.serve.ServeOptions;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Stands in for the command line of a {@code @QuarkusTest}. */
@Singleton
class TestOptions {
  @Produces
  @Singleton
  @Mock
  static ServeOptions options() throws IOException {
    Path folder = Files.createTempDirectory(Path.of("target"), "served");
    return ServeOptions.parse(
        "--warm-up",
        "0",
        "--data",
        folder.resolve("data").toString(),
        "--policies",
        Files.createDirectory(folder.resolve("policies")).toString());
  }
}
