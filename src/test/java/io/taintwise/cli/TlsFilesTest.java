package io.taintwise.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.cli.serve.TlsFiles;
import io.taintwise.testing.Fixtures;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsFilesTest {
  @TempDir Path folder;

  /** Writes NAME.crt and NAME.key. */
  private void generate(String name, String algorithm) throws Exception {
    Path store = folder.resolve(name + ".p12");
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            algorithm,
            "-dname",
            "CN=localhost",
            "-storepass",
            "secret",
            "-keystore",
            store.toString())
        .start()
        .waitFor();
    KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
    write(name + ".crt", "CERTIFICATE", keys.getCertificate("mykey").getEncoded());
    write(name + ".key", "PRIVATE KEY", keys.getKey("mykey", "secret".toCharArray()).getEncoded());
  }

  private void write(String file, String label, byte[] content) {
    Fixtures.write(
        folder.resolve(file),
        "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(content)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC"})
  void onlyTheCertificatesOwnKeyPasses(String algorithm) throws Exception {
    generate("one", algorithm);
    generate("other", algorithm);

    TlsFiles.requireMatch(folder.resolve("one.crt"), folder.resolve("one.key"));
    assertThatThrownBy(
            () -> TlsFiles.requireMatch(folder.resolve("one.crt"), folder.resolve("other.key")))
        .hasMessageContaining("other.key: is not the key of");
    assertThatThrownBy(
            () -> TlsFiles.requireMatch(folder.resolve("one.key"), folder.resolve("one.crt")))
        .hasMessageContaining("cannot be used with");
  }
}
