package io.taintwise.kube.replicas;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiReply;
import io.taintwise.kube.ApiServer;
import io.taintwise.kube.Permission;
import java.util.Optional;
import java.util.function.Function;

/** One Lease on the API server. Every write is locked to the version that was read. */
public final class Lease {
  private final ApiServer server;
  private final Ref ref;
  private volatile long quietUntil = System.nanoTime();

  /** With no namespace, it is in that of the credentials. */
  public Lease(ApiServer server, Ref named) {
    this.server = server;
    ref =
        named.namespace().isEmpty()
            ? new Ref(named.kind(), server.namespace(), named.name())
            : named;
  }

  /** A missing node if there is none yet. */
  JsonNode read() {
    ApiReply reply = heeded(server.get(permission("get"), collection() + "/" + ref.name()));
    return reply.status() == 404 ? MissingNode.getInstance() : reply.succeeded().json();
  }

  /**
   * {@code change} makes a merge patch from the Lease as it is, or nothing. Returns whether one was
   * written.
   */
  synchronized boolean update(Function<JsonNode, Optional<ObjectNode>> change) {
    JsonNode current = read();
    ObjectNode patch = change.apply(current).orElse(null);
    if (patch == null) {
      return false;
    }
    ApiReply reply;
    if (current.isMissingNode()) {
      patch.put("apiVersion", "coordination.k8s.io/v1").put("kind", "Lease");
      patch.withObject("/metadata").put("name", ref.name());
      reply = server.create(permission("create"), collection(), patch);
    } else {
      String version = current.at("/metadata/resourceVersion").asText();
      patch.withObject("/metadata").put("resourceVersion", version);
      reply = server.patch(permission("patch"), collection() + "/" + ref.name(), patch);
    }
    if (heeded(reply).status() == 409) {
      return false;
    }
    reply.succeeded();
    return true;
  }

  /** A pause that was asked of other requests does not count, since it could cost the lead. */
  boolean isThrottled() {
    return System.nanoTime() - quietUntil < 0;
  }

  private ApiReply heeded(ApiReply reply) {
    if (reply.isThrottled()) {
      quietUntil = System.nanoTime() + reply.retryAfter().toNanos();
    }
    return reply;
  }

  private String collection() {
    String namespace = ApiServer.encoded(ref.namespace());
    return "/apis/coordination.k8s.io/v1/namespaces/" + namespace + "/leases";
  }

  private static Permission permission(String verb) {
    return new Permission(verb, "coordination.k8s.io", "leases");
  }

  @Override
  public String toString() {
    return ref.toString();
  }
}
