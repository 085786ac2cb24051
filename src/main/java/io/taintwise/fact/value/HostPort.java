package io.taintwise.fact.value;

/**
 * A port that a pod takes on its node.
 *
 * @param address {@code 0.0.0.0} for all of the node's
 */
public record HostPort(long number, String protocol, String address) {
  public static final String EVERY_ADDRESS = "0.0.0.0";

  public boolean overlaps(HostPort other) {
    return number == other.number
        && protocol.equals(other.protocol)
        && (address.equals(other.address)
            || address.equals(EVERY_ADDRESS)
            || other.address.equals(EVERY_ADDRESS));
  }

  @Override
  public String toString() {
    return (address.equals(EVERY_ADDRESS) ? "" : address + ":") + number + "/" + protocol;
  }
}
