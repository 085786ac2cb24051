package io.taintwise.kube;

import io.taintwise.manifest.kinds.Kind;

/** A verb on a resource, as RBAC names them. */
public record Permission(String verb, String group, String resource) {
  public static Permission on(String verb, Kind kind) {
    return new Permission(verb, kind.servedGroup(), kind.plural());
  }

  /** The error message for a request that lacks this permission. */
  public String missing() {
    return "no permission to " + this;
  }

  @Override
  public String toString() {
    return verb + " " + resource + (group.isEmpty() ? "" : "." + group);
  }
}
