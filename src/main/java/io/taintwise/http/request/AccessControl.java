package io.taintwise.http.request;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.taintwise.http.question.QuestionRoute;
import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who may ask what. */
public final class AccessControl {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.[0-9]{1,3}){3}|\\[::1])(:[0-9]+)?|::1");
  private static final Pattern TOKEN_LINE = Pattern.compile("(read|write)\\s+([!-~]{16,})");
  private static final Pattern OPEN_PATH =
      Pattern.compile("/|/console/[\\w.-]+|/q/health(/(ready|live|started))?");
  private static final Pattern READING_POSTS =
      Pattern.compile(
          QuestionRoute.all().stream()
              .filter(QuestionRoute::isPosted)
              .map(route -> route.path().replace("/{reference}", "(/(?!\\.\\.?(/|$))[^/]+)+"))
              .collect(joining("|", "/v1/evaluate|", "")));

  private final boolean loopback;

  /** Whether each token may write, by its digest, so that looking one up takes no telling time. */
  private final Map<String, Boolean> tokens = new HashMap<>();

  public AccessControl(String host, @Nullable Path tokenFile, boolean waived) {
    loopback = LOOPBACK.matcher(host).matches();
    if (tokenFile != null) {
      readTokens(tokenFile);
    } else if (!loopback && !waived) {
      throw new Refusal(
          Cause.UNAUTHORIZED,
          "listening on " + host + " needs --tokens FILE, or --allow-unauthenticated");
    }
  }

  private void readTokens(Path file) {
    List<String> lines = Text.decode(Folders.bytes(file)).lines().map(String::strip).toList();
    for (int index = 0; index < lines.size(); index++) {
      Matcher line = TOKEN_LINE.matcher(lines.get(index));
      if (line.matches()) {
        tokens.merge(
            Text.digest(line.group(2), 64), line.group(1).equals("write"), Boolean::logicalAnd);
      } else if (!lines.get(index).isEmpty() && !lines.get(index).startsWith("#")) {
        String form = "write `read TOKEN` or `write TOKEN`, with a token of 16 characters or more";
        throw new Refusal(Cause.INVALID, Problem.at(file.toString(), index + 1, form));
      }
    }
    if (tokens.isEmpty()) {
      throw new Refusal(Cause.INVALID, Problem.at(file.toString(), 0, "holds no token"));
    }
  }

  /** Throws a {@link Refusal} unless the request may go on. */
  void check(HttpServerRequest request, String path) {
    HostAndPort named = request.authority();
    String host = named == null ? "" : named.host() + (named.port() < 0 ? "" : ":" + named.port());
    String origin = request.getHeader("Origin");
    // Either would let a web page reach a server that only its visitor can.
    if (loopback && !LOOPBACK.matcher(host).matches()) {
      throw new Refusal(
          Cause.FORBIDDEN, "this server listens on loopback, and the Host header names another");
    }
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new Refusal(Cause.FORBIDDEN, "requests from another origin are not allowed");
    }
    String method = request.method().name();
    boolean reads = method.equals("GET") || method.equals("HEAD");
    if (tokens.isEmpty() || (reads && OPEN_PATH.matcher(path).matches())) {
      return;
    }
    String authorization = requireNonNullElse(request.getHeader("Authorization"), "");
    boolean bearer = authorization.regionMatches(true, 0, "Bearer ", 0, 7);
    Boolean writes =
        bearer ? tokens.get(Text.digest(authorization.substring(7).strip(), 64)) : null;
    if (writes == null) {
      throw new Refusal(
          Cause.UNAUTHORIZED,
          "send a token from the server's --tokens file, as `Authorization: Bearer TOKEN`");
    }
    if (!writes && !reads && !(method.equals("POST") && READING_POSTS.matcher(path).matches())) {
      throw new Refusal(Cause.FORBIDDEN, "this token may only read");
    }
  }
}
