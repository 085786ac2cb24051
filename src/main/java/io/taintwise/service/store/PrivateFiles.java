package io.taintwise.service.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Makes files that only their owner can read, since stored manifests may hold secrets. */
public final class PrivateFiles {
  private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-------");
  private static final Set<PosixFilePermission> FOLDER =
      PosixFilePermissions.fromString("rwx------");

  private PrivateFiles() {}

  /** A folder that exists stays as it is. Missing parents get the usual mode. */
  static Path createFolder(Path folder) throws IOException {
    Path parent = folder.toAbsolutePath().getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    return Files.isDirectory(folder)
        ? folder
        : Files.createDirectories(folder, attributes(folder, FOLDER));
  }

  /** Fails if the file exists. */
  public static Path createFile(Path file) throws IOException {
    return Files.createFile(file, attributes(file, FILE));
  }

  /** Creates the file if it is missing. */
  static FileChannel openForWriting(Path file) throws IOException {
    return FileChannel.open(file, Set.of(CREATE, WRITE), attributes(file, FILE));
  }

  /** A temporary file that loses its name at once, so that a crash leaves nothing behind. */
  public static FileChannel openSpool(Path folder, String prefix) throws IOException {
    return FileChannel.open(
        Files.createTempFile(folder, prefix, ".spool"), READ, WRITE, DELETE_ON_CLOSE);
  }

  /** Makes an existing file or folder private. Returns false if this user may not. */
  static boolean restrict(Path path) {
    try {
      if (hasModes(path)) {
        Files.setPosixFilePermissions(path, Files.isDirectory(path) ? FOLDER : FILE);
      }
      return true;
    } catch (IOException notTheOwner) {
      return false;
    }
  }

  private static FileAttribute<?>[] attributes(Path path, Set<PosixFilePermission> mode) {
    return hasModes(path)
        ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(mode)}
        : new FileAttribute<?>[0];
  }

  private static boolean hasModes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
