package io.taintwise.http.operations;

import io.taintwise.http.Answers;
import io.taintwise.problem.Refusal;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's files. They hold no data, so they need no token. */
@Singleton
public final class ConsoleRoutes {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
  private static final Pattern FILE = Pattern.compile("[a-z-]+\\.(html|js|css|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  void register(@Observes Router router) {
    router.get("/").blockingHandler(ConsoleRoutes::send, false);
    router.get("/console/:file").blockingHandler(ConsoleRoutes::send, false);
  }

  private static void send(RoutingContext context) {
    String name = context.pathParams().getOrDefault("file", "index.html");
    Matcher file = FILE.matcher(name);
    try (InputStream in =
        file.matches() ? ConsoleRoutes.class.getResourceAsStream("/console/" + name) : null) {
      if (in == null) {
        Answers.refuse(
            context, new Refusal(Refusal.Cause.NOT_FOUND, "the console has no such file"));
        return;
      }
      context
          .response()
          .putHeader("Content-Type", TYPES.get(file.group(1)) + "; charset=utf-8")
          .putHeader("Content-Security-Policy", POLICY)
          .putHeader("Referrer-Policy", "no-referrer")
          .putHeader("Cache-Control", "no-cache")
          .end(Buffer.buffer(in.readAllBytes()));
    } catch (IOException fault) {
      context.fail(fault);
    }
  }
}
