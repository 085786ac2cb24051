package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Map.entry;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * Gives the driver libpq's settings for encryption and authentication. What the driver cannot do is
 * refused, so that no connection is weaker than was asked for.
 */
record PostgresSecurity(LibpqSettings settings, Properties driver) {
  private static final List<String> ENCRYPTING = List.of("require", "verify-ca", "verify-full");

  /** The values that the driver honours, or that Java's TLS meets anyway. */
  private static final Map<String, List<String>> HONOURED =
      Map.ofEntries(
          entry(
              "sslmode",
              List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full")),
          entry("sslnegotiation", List.of("postgres", "direct")),
          entry("sslcertmode", List.of("allow", "disable")),
          entry("sslcompression", List.of("0")),
          entry("sslsni", List.of("1")),
          entry("sslcrl", List.of()),
          entry("sslcrldir", List.of()),
          entry("ssl_min_protocol_version", List.of("TLSv1", "TLSv1.1", "TLSv1.2")),
          entry("ssl_max_protocol_version", List.of("TLSv1.3")),
          entry("min_protocol_version", List.of("3.0")),
          entry("channel_binding", List.of("disable", "prefer", "require")),
          entry("requirepeer", List.of()),
          entry("gssencmode", List.of("disable", "prefer")),
          entry("gssdelegation", List.of("0")));

  private static final Map<String, PGProperty> PASSED_ON =
      Map.of(
          "sslnegotiation", PGProperty.SSL_NEGOTIATION,
          "sslpassword", PGProperty.SSL_PASSWORD,
          "channel_binding", PGProperty.CHANNEL_BINDING,
          "require_auth", PGProperty.REQUIRE_AUTH,
          "gsslib", PGProperty.GSS_LIB,
          "krbsrvname", PGProperty.KERBEROS_SERVER_NAME);

  private static final Pattern OTHER_KEY_FORMAT =
      Pattern.compile("BEGIN (RSA|EC|ENCRYPTED) PRIVATE KEY");

  static Properties of(LibpqSettings settings) {
    PostgresSecurity security = new PostgresSecurity(settings, new Properties());
    HONOURED.forEach(security::requireOneOf);
    PASSED_ON.forEach(
        (keyword, property) ->
            settings.find(keyword).ifPresent(value -> property.set(security.driver, value)));
    security.checkServer();
    security.identifyClient();
    return security.driver;
  }

  private void requireOneOf(String keyword, List<String> honoured) {
    if (settings.find(keyword).filter(value -> !honoured.contains(value)).isPresent()) {
      String advice = honoured.isEmpty() ? "unset it" : "it may be " + String.join(", ", honoured);
      throw settings.refusal(keyword, "cannot be honoured; " + advice);
    }
  }

  private void checkServer() {
    boolean trustsSystem = settings.is("sslrootcert", "system");
    String mode = settings.find("sslmode").orElse(trustsSystem ? "verify-full" : "prefer");
    Optional<Path> root = settings.file("sslrootcert", ".postgresql/root.crt");
    if (trustsSystem) {
      if (!mode.equals("verify-full")) {
        throw settings.refusal(
            "sslmode", "must be verify-full when the root certificate is `system`");
      }
      PGProperty.SSL_FACTORY.set(driver, DefaultJavaSSLFactory.class.getName());
    } else if (root.isPresent()) {
      PGProperty.SSL_ROOT_CERT.set(driver, root.get().toString());
      // Unlike the driver, libpq checks the certificate whenever it has a root.
      mode = mode.equals("require") ? "verify-ca" : mode;
    }
    if (settings.is("sslnegotiation", "direct") && !ENCRYPTING.contains(mode)) {
      throw settings.refusal("sslnegotiation", "needs an sslmode of require or more");
    }
    if (mode.startsWith("verify") && settings.file("sslcrl", ".postgresql/root.crl").isPresent()) {
      throw settings.refusal("~/.postgresql/root.crl", "cannot be honoured; move it away");
    }
    PGProperty.SSL_MODE.set(driver, mode);
  }

  private void identifyClient() {
    if (settings.is("sslcertmode", "disable") || settings.is("sslmode", "disable")) {
      PGProperty.SSL_CERT.set(driver, "");
      PGProperty.SSL_KEY.set(driver, "");
      return;
    }
    Optional<Path> certificate = settings.file("sslcert", ".postgresql/postgresql.crt");
    Optional<Path> key = settings.file("sslkey", ".postgresql/postgresql.key");
    if (settings.is("sslrootcert", "system") && (certificate.isPresent() || key.isPresent())) {
      throw settings.refusal("sslrootcert", "must name a file when there is a client certificate");
    }
    certificate.ifPresent(file -> PGProperty.SSL_CERT.set(driver, file.toString()));
    key.ifPresent(file -> PGProperty.SSL_KEY.set(driver, file.toString()));
    key.filter(Files::exists).ifPresent(this::requirePkcs8);
    // The driver takes every PEM key for an RSA one.
    certificate
        .filter(Files::exists)
        .ifPresent(file -> PGProperty.PEM_KEY_ALGORITHM.set(driver, algorithmOf(file)));
  }

  private void requirePkcs8(Path key) {
    try {
      if (OTHER_KEY_FORMAT.matcher(Files.readString(key, ISO_8859_1)).find()) {
        throw settings.refusal(
            "sslkey", "must be a PKCS #8 key; convert it with `openssl pkcs8 -topk8 -nocrypt`");
      }
    } catch (IOException fault) {
      throw settings.refusal("sslkey", "cannot be read: " + fault);
    }
  }

  private String algorithmOf(Path certificate) {
    try (InputStream in = Files.newInputStream(certificate)) {
      Certificate read = CertificateFactory.getInstance("X.509").generateCertificate(in);
      return read.getPublicKey().getAlgorithm();
    } catch (IOException | CertificateException fault) {
      throw settings.refusal("sslcert", "cannot be read: " + fault);
    }
  }
}
