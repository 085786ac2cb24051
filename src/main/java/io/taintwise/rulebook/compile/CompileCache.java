package io.taintwise.rulebook.compile;

import static java.util.Comparator.comparing;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Parsed and compiled rule files on disk, named after their content. A cache that cannot be used
 * only costs time.
 */
public final class CompileCache {
  private static final int MOST_ARCHIVES = 400;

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

  /** Empty when the archive is not there, is damaged, or lacks the entry that was written last. */
  Map<String, byte[]> read(String archive, String lastEntry) {
    Map<String, byte[]> files = new HashMap<>();
    try (ZipInputStream zip =
        new ZipInputStream(new BufferedInputStream(Files.newInputStream(fileOf(archive))))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        files.put(entry.getName(), zip.readAllBytes());
      }
    } catch (IOException unusable) {
      return Map.of();
    }
    return files.containsKey(lastEntry) ? files : Map.of();
  }

  void write(String archive, Map<String, byte[]> files, String lastEntry) {
    try {
      // The files are code, so nobody else may write here.
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Path partial = Files.createTempFile(folder, "unit", ".partial");
      try (ZipOutputStream zip =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
        for (String name : files.keySet().stream().sorted(comparing(lastEntry::equals)).toList()) {
          zip.putNextEntry(new ZipEntry(name));
          zip.write(files.get(name));
        }
      }
      Files.move(partial, fileOf(archive), StandardCopyOption.ATOMIC_MOVE);
      dropOldest();
    } catch (IOException | UnsupportedOperationException unusable) {
      // The next run compiles again.
    }
  }

  private void dropOldest() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path old :
          files
              .sorted(comparing((Path file) -> file.toFile().lastModified()).reversed())
              .skip(MOST_ARCHIVES)
              .toList()) {
        Files.deleteIfExists(old);
      }
    }
  }

  private Path fileOf(String archive) {
    return folder.resolve(archive + ".zip");
  }
}
