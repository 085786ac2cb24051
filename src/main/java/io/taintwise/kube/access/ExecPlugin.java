package io.taintwise.kube.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A program that prints credentials, as cloud logins do. They are kept until they expire or are
 * refused.
 */
final class ExecPlugin implements Login {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration BEFORE_EXPIRY = Duration.ofSeconds(10);

  /** Every watch may be refused at once, and one new login serves them all. */
  private static final Duration SHORTEST_USE = Duration.ofSeconds(1);

  /** Every request would otherwise run a failing plugin, and with it ask the identity provider. */
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(15);

  private static final List<String> VERSIONS =
      List.of("client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1");

  private static final String[] FIELDS = {
    "command", "args", "env", "installHint", "apiVersion", "provideClusterInfo", "interactiveMode"
  };

  private final ProcessBuilder command;
  private final String hint;
  private @Nullable Proof proof;
  private Instant made = Instant.MIN;
  private Instant expires = Instant.MIN;
  private @Nullable Refusal failure;
  private Instant nextTry = Instant.MIN;

  /** {@code cluster} is told to the program if it asks for that. */
  ExecPlugin(Field exec, Path folder, ObjectNode cluster) {
    Field mode = exec.only(FIELDS).get("interactiveMode");
    if (mode.oneOf(List.of("Never", "IfAvailable", "Always")).equals("Always")) {
      mode.error("cannot be honoured, since taintwise gives the program no terminal");
    }
    String version = exec.get("apiVersion").required().oneOf(VERSIONS);
    ObjectNode info = Json.object().put("kind", "ExecCredential").put("apiVersion", version);
    ObjectNode spec = info.putObject("spec").put("interactive", false);
    if (exec.get("provideClusterInfo").flag()) {
      spec.set("cluster", cluster);
    }
    String program = exec.get("command").required().text();
    command =
        new ProcessBuilder(program.contains("/") ? folder.resolve(program).toString() : program);
    command.command().addAll(exec.get("args").texts());
    command.redirectError(ProcessBuilder.Redirect.INHERIT);
    for (Field each : exec.get("env").items()) {
      command.environment().put(each.get("name").required().text(), each.get("value").text());
    }
    command.environment().put("KUBERNETES_EXEC_INFO", info.toString());
    hint = exec.get("installHint").text();
  }

  @Override
  public synchronized Proof proof() {
    if (failure != null && Instant.now().isBefore(nextTry)) {
      throw failure;
    }
    if (proof == null || !Instant.now().isBefore(expires)) {
      JsonNode status = run().path("status");
      if (!status.hasNonNull("token") && !status.hasNonNull("clientCertificateData")) {
        throw failed("printed no ExecCredential with a token or a certificate");
      }
      try {
        expires =
            status.hasNonNull("expirationTimestamp")
                ? Times.instant(status.get("expirationTimestamp").asText()).minus(BEFORE_EXPIRY)
                : Instant.MAX;
      } catch (IllegalArgumentException wrong) {
        throw failed("printed an expirationTimestamp that cannot be read");
      }
      made = Instant.now();
      expires = Times.later(expires, made.plus(SHORTEST_USE));
      proof =
          new Proof(
              Proof.bearer(status.path("token").asText("")),
              status.path("clientCertificateData").asText(""),
              status.path("clientKeyData").asText(""));
    }
    return proof;
  }

  @Override
  public synchronized void rejected() {
    expires = Times.earlier(expires, made.plus(SHORTEST_USE));
  }

  private JsonNode run() {
    try {
      Process process = command.start();
      CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
          .execute(process::destroyForcibly);
      process.getOutputStream().close();
      byte[] printed = process.getInputStream().readAllBytes();
      if (process.waitFor() != 0) {
        throw failed(
            "ended with status " + process.exitValue() + "; its own words are on standard error");
      }
      return Json.parse(printed);
    } catch (IOException | InterruptedException fault) {
      String cause = ExceptionUtils.getRootCause(fault).getMessage();
      throw failed(("cannot be run: " + cause + ". " + hint).strip());
    }
  }

  private Refusal failed(String how) {
    nextTry = Instant.now().plus(AFTER_FAILURE);
    String plugin = "the kubeconfig's exec plugin " + command.command().get(0);
    failure = new Refusal(Refusal.Cause.UNAVAILABLE, plugin + " " + how);
    return failure;
  }
}
