package io.taintwise.kube.access;

import java.nio.file.Path;

/** Proves who is asking. The proof may change, so it is asked for with every request. */
public interface Login {
  /** An Authorization header, and a PEM certificate with its key. What is not used is empty. */
  record Proof(String authorization, String certificate, String key) {
    static String bearer(String token) {
      return token.isEmpty() ? "" : "Bearer " + token;
    }

    @Override
    public String toString() {
      return "credentials";
    }
  }

  Proof proof();

  /** The server has answered 401. */
  default void rejected() {}

  /** The file is read each time, since its token is replaced before it expires. */
  static Login ofTokenFile(Path file, String certificate, String key) {
    return () -> new Proof(Proof.bearer(Endpoint.textOf(file)), certificate, key);
  }
}
