package io.taintwise.rulebook;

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

/** Compiled units on disk, by content. A cache that cannot be used only costs time. */
public final class UnitCache {
  private static final int MOST_UNITS = 200;

  private final Path folder;

  public UnitCache(Path folder) {
    this.folder = folder.resolve("rules");
  }

  /** {@code $TAINTWISE_CACHE}, or {@code taintwise} in the user's cache folder. */
  public static UnitCache standard() {
    Map<String, String> env = System.getenv();
    String base =
        env.getOrDefault(
            "XDG_CACHE_HOME",
            env.getOrDefault("HOME", System.getProperty("user.home")) + "/.cache");
    return new UnitCache(Path.of(env.getOrDefault("TAINTWISE_CACHE", base + "/taintwise")));
  }

  /** Empty when the unit is not there, or is damaged. */
  Map<String, byte[]> read(Unit unit) {
    Map<String, byte[]> files = new HashMap<>();
    try (ZipInputStream zip =
        new ZipInputStream(new BufferedInputStream(Files.newInputStream(fileOf(unit))))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        files.put(entry.getName(), zip.readAllBytes());
      }
    } catch (IOException unusable) {
      return Map.of();
    }
    return files.containsKey(unit.folder() + RuleCompiler.MODELS) ? files : Map.of();
  }

  void write(Unit unit, Map<String, byte[]> compiled) {
    try {
      // The files are code, so nobody else may write here.
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Path partial = Files.createTempFile(folder, "unit", ".partial");
      try (ZipOutputStream zip =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
        // The list of models goes last, so that a file that is cut short lacks it.
        for (String name :
            compiled.keySet().stream()
                .filter(name -> name.startsWith(unit.folder()))
                .sorted(comparing(name -> name.endsWith(RuleCompiler.MODELS)))
                .toList()) {
          zip.putNextEntry(new ZipEntry(name));
          zip.write(compiled.get(name));
        }
      }
      Files.move(partial, fileOf(unit), StandardCopyOption.ATOMIC_MOVE);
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
              .skip(MOST_UNITS)
              .toList()) {
        Files.deleteIfExists(old);
      }
    }
  }

  private Path fileOf(Unit unit) {
    return folder.resolve(unit.packageName() + ".zip");
  }
}
