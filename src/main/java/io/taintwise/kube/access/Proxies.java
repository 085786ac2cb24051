package io.taintwise.kube.access;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import io.taintwise.problem.Refusal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Picks the proxy for a server as kubectl does. */
final class Proxies {
  private Proxies() {}

  /**
   * Throws {@link IllegalArgumentException}, whose message leaves out the text and any password in
   * it.
   */
  static URI parse(String text) {
    if (!text.matches(
        "(http|socks5)://([\\w.~%!$&'()*+,;=:-]*@)?([a-zA-Z0-9.-]+|\\[[0-9a-fA-F:]+])(:[0-9]{1,5})?/?")) {
      throw new IllegalArgumentException(
          "only a proxy of the form http://host:port or socks5://host:port can be honoured");
    }
    return URI.create(text);
  }

  /** Null for a direct connection. */
  static @Nullable URI fromEnvironment(URI server, Map<String, String> env) {
    String name = server.getScheme() + "_proxy";
    String proxy = variable(env, name);
    String host = StringUtils.strip(server.getHost(), "[]").toLowerCase(Locale.ROOT);
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
    boolean local = host.equals("localhost") || (literal != null && literal.isLoopbackAddress());
    boolean excluded =
        Stream.of(variable(env, "no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+", -1))
            .map(entry -> entry.replaceFirst(":" + server.getPort() + "$", ""))
            .anyMatch(entry -> excludes(entry, host, literal));
    if (proxy.isEmpty() || local || excluded) {
      return null;
    }
    try {
      return parse(proxy.contains("://") ? proxy : "http://" + proxy);
    } catch (IllegalArgumentException wrong) {
      throw new Refusal(
          Refusal.Cause.INVALID, name.toUpperCase(Locale.ROOT) + ": " + wrong.getMessage());
    }
  }

  private static String variable(Map<String, String> env, String name) {
    return StringUtils.defaultIfEmpty(
        env.get(name.toUpperCase(Locale.ROOT)), env.getOrDefault(name, ""));
  }

  private static boolean excludes(String entry, String host, @Nullable InetAddress literal) {
    String[] range = entry.split("/", 2);
    InetAddress network = NetUtil.createInetAddressFromIpAddressString(range[0]);
    if (literal != null && network != null && range.length == 2 && range[1].matches("[0-9]{1,3}")) {
      int prefix = Math.min(Integer.parseInt(range[1]), 8 * network.getAddress().length);
      return network.getClass() == literal.getClass()
          && new IpSubnetFilterRule(network, prefix, IpFilterRuleType.ACCEPT)
              .matches(new InetSocketAddress(literal, 0));
    }
    return entry.equals("*")
        || host.equals(entry)
        || (!entry.isEmpty() && host.endsWith("." + StringUtils.stripStart(entry, "*.")));
  }
}
