package io.taintwise.fact.value;

/** One entry of {@code metadata.ownerReferences}. */
public record Owner(String kind, String name, String uid) {
  @Override
  public String toString() {
    return kind + "/" + name;
  }
}
