package io.taintwise.cli.options;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.taintwise.fact.value.Times;
import io.taintwise.manifest.Folders;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.folder.FolderReader;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/** Runs kustomize and helm for {@code --render}. */
final class Tools implements FolderReader.Renderer {
  private static final Duration LONGEST = Duration.ofMinutes(5);

  @Override
  public void render(List<String> asked, ManifestReader reader) {
    // kustomize itself is newer than the copy in kubectl, and its --enable-helm works with newer
    // helms.
    List<String> command =
        asked.get(0).equals("kubectl") && isOnPath("kustomize")
            ? Stream.concat(Stream.of("kustomize", "build"), asked.stream().skip(2)).toList()
            : asked;
    String source = command.stream().map(Shell::word).collect(joining(" "));
    if (!isOnPath(command.get(0))) {
      String needed = command.get(0).equals("helm") ? "helm" : "kustomize or kubectl";
      throw failed(source, "--render needs " + needed + " on PATH");
    }
    try {
      Path folder = Files.createTempDirectory("taintwise-render");
      try {
        run(command, source, folder.resolve("out"), folder.resolve("errors"));
        try (InputStream out = Files.newInputStream(folder.resolve("out"))) {
          reader.read(source, out);
        }
      } finally {
        FileUtils.deleteQuietly(folder.toFile());
      }
    } catch (IOException | InterruptedException fault) {
      throw failed(source, "cannot be run: " + fault.getMessage());
    }
  }

  private static void run(List<String> command, String source, Path out, Path errors)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(out.toFile())
            .redirectError(errors.toFile())
            .start();
    process.getOutputStream().close();
    if (!process.waitFor(LONGEST.toSeconds(), TimeUnit.SECONDS)) {
      process.destroyForcibly();
      throw failed(source, "did not end within " + Times.written(LONGEST));
    }
    int status = process.exitValue();
    if (status != 0) {
      String said = StringUtils.normalizeSpace(Text.decode(Folders.bytes(errors)));
      String ending = "ended with status " + status + ": " + StringUtils.abbreviate(said, 1000);
      throw failed(source, ending + ". To go on without this folder, use --exclude");
    }
  }

  private static boolean isOnPath(String program) {
    return Stream.of(requireNonNullElse(System.getenv("PATH"), "").split(":", -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  private static Refusal failed(String source, String message) {
    return new Refusal(Refusal.Cause.UNREADABLE, Problem.at(source, 0, message));
  }
}
