package io.taintwise.rulebook.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import io.taintwise.manifest.syntax.Text;
import io.taintwise.rulebook.BuiltIn;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Parsed and compiled rule files on disk, named after the release and their content. A cache that
 * cannot be used only costs time.
 */
public final class CompileCache {
  private static final int MOST_ARCHIVES = 400;
  private static final String DIGEST = "digest";

  private final Path folder;

  public CompileCache(Path folder) {
    this.folder = folder.resolve("rules");
  }

  /** {@code $TAINTWISE_CACHE}, or {@code taintwise} in the user's cache folder. */
  public static CompileCache standard() {
    Map<String, String> env = System.getenv();
    String base =
        env.getOrDefault(
            "XDG_CACHE_HOME",
            env.getOrDefault("HOME", System.getProperty("user.home")) + "/.cache");
    return new CompileCache(Path.of(env.getOrDefault("TAINTWISE_CACHE", base + "/taintwise")));
  }

  /** Empty when the archive is not there, or is damaged. */
  Map<String, byte[]> read(String archive) {
    Map<String, byte[]> files = new HashMap<>();
    try (ZipInputStream zip =
        new ZipInputStream(new BufferedInputStream(Files.newInputStream(fileOf(archive))))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        files.put(entry.getName(), zip.readAllBytes());
      }
    } catch (IOException | IllegalArgumentException unusable) {
      return Map.of();
    }
    byte[] digest = files.remove(DIGEST);
    return Arrays.equals(digest, digestOf(archive, files)) ? files : Map.of();
  }

  /** A zip file checks the content of each entry, but not its name, nor that none is missing. */
  private static byte[] digestOf(String archive, Map<String, byte[]> files) {
    StringBuilder all = new StringBuilder(archive);
    new TreeMap<>(files)
        .forEach(
            (name, bytes) ->
                all.append('\n').append(name).append('\n').append(new String(bytes, ISO_8859_1)));
    return Text.digest(all.toString(), 64).getBytes(UTF_8);
  }

  void write(String archive, Map<String, byte[]> files) {
    try {
      // The files are code, so nobody else may write here.
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Path partial = Files.createTempFile(folder, "unit", ".partial");
      try (ZipOutputStream zip =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
          zip.putNextEntry(new ZipEntry(file.getKey()));
          zip.write(file.getValue());
        }
        zip.putNextEntry(new ZipEntry(DIGEST));
        zip.write(digestOf(archive, files));
      }
      Files.move(partial, fileOf(archive), StandardCopyOption.ATOMIC_MOVE);
      dropOldest();
    } catch (IOException | UnsupportedOperationException unusable) {
      // The next run compiles again.
    }
  }

  private void dropOldest() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      // Each time is read once, since other runs write and delete here during the sort.
      Map<Path, Long> times =
          files.collect(toMap(file -> file, file -> file.toFile().lastModified()));
      for (Path old :
          times.entrySet().stream()
              .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
              .skip(MOST_ARCHIVES)
              .map(Map.Entry::getKey)
              .toList()) {
        Files.deleteIfExists(old);
      }
    }
  }

  private Path fileOf(String archive) {
    return folder.resolve(BuiltIn.release() + "-" + archive + ".zip");
  }
}
