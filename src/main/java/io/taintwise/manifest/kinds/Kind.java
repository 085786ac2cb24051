package io.taintwise.manifest.kinds;

import io.taintwise.manifest.syntax.WantedFields;
import java.util.function.Function;

/**
 * A kind that has facts of its own.
 *
 * @param plural its resource name on an API server; empty when it is never listed from one
 * @param qualified its references have its group, and the namespace as it is given
 * @param reader gives the object's own fact, and states the rest on the draft
 */
public record Kind(
    String name,
    String group,
    String version,
    String plural,
    boolean namespaced,
    boolean qualified,
    Role role,
    WantedFields shape,
    Function<ObjectDraft, Object> reader) {
  /** What a kind is to an evaluation. */
  public enum Role {
    TARGET,
    WORKLOAD,
    POLICY,
    CONTEXT,
    /** Only placement reads it, and says so when it is missing. */
    PLACEMENT,
    /** A policy of another controller, whose actions are only predicted. */
    NEIGHBOUR;

    /** Decisions can be made without its objects. */
    public boolean isOptional() {
      return this == PLACEMENT || this == NEIGHBOUR;
    }
  }

  enum Trait {
    NAMESPACED,
    /** It is listed from an API server. */
    LISTED,
    /** Stores and clients know it by references such as any unknown kind has. */
    QUALIFIED
  }

  /**
   * An API server takes no CRD whose group lacks a dot, so there taintwise's own kinds have this
   * one.
   */
  public static final String OWN_SERVED_GROUP = "policy.taintwise.io";

  /** Its group on an API server. */
  public String servedGroup() {
    return group.equals("taintwise") ? OWN_SERVED_GROUP : group;
  }

  /** How a reference names it. */
  public String nameInReferences() {
    return qualified && !group.isEmpty() ? name + "." + group : name;
  }

  public String apiVersion() {
    return group.isEmpty() ? version : group + "/" + version;
  }

  /** Its {@code apiVersion} on an API server, group included. */
  public String servedVersion() {
    return group.isEmpty() ? version : servedGroup() + "/" + version;
  }
}
