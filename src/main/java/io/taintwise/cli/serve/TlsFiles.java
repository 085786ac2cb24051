package io.taintwise.cli.serve;

import io.taintwise.manifest.Folders;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.impl.KeyStoreHelper;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Checks that a TLS key matches its certificate. Otherwise the server would start, and then fail
 * every handshake.
 */
public final class TlsFiles {
  private static final byte[] PROBE = {1};

  private TlsFiles() {}

  public static void requireMatch(Path certificate, Path key) {
    PemKeyCertOptions pem =
        new PemKeyCertOptions()
            .addCertValue(Buffer.buffer(Folders.bytes(certificate)))
            .addKeyValue(Buffer.buffer(Folders.bytes(key)));
    Vertx reader = Vertx.vertx();
    String wrong;
    try {
      KeyStore store = pem.loadKeyStore(reader);
      String alias = store.aliases().nextElement();
      PrivateKey secret =
          (PrivateKey) store.getKey(alias, KeyStoreHelper.DUMMY_PASSWORD.toCharArray());
      wrong =
          fits(secret, store.getCertificate(alias).getPublicKey())
              ? ""
              : "is not the key of " + certificate;
    } catch (Exception unreadable) {
      String cause = ExceptionUtils.getRootCause(unreadable).getMessage();
      wrong = "cannot be used with " + certificate + ": " + cause;
    } finally {
      reader.close();
    }
    if (!wrong.isEmpty()) {
      throw new Refusal(Refusal.Cause.INVALID, Problem.at(key.toString(), 0, wrong));
    }
  }

  private static boolean fits(PrivateKey secret, PublicKey known) throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (secret.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> secret.getAlgorithm();
            });
    signature.initSign(secret);
    signature.update(PROBE);
    byte[] signed = signature.sign();
    signature.initVerify(known);
    signature.update(PROBE);
    try {
      return signature.verify(signed);
    } catch (SignatureException otherLength) {
      return false;
    }
  }
}
