package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGEnvironment;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbcurlresolver.PgPassParser;

/** Opens connections as libpq's settings say, and sets up each session. */
@SuppressWarnings("serial") // It is never serialized.
final class PostgresSource extends PGSimpleDataSource {
  /**
   * A pooler refuses these as startup parameters. By the idle timeouts, a replica that hangs while
   * it has the lock loses its connection, and with that the lock.
   */
  private static final String SESSION =
      """
      SELECT set_config('search_path', ?, false), set_config('synchronous_commit', 'on', false),
        set_config('idle_session_timeout', '120s', false), set_config('lock_timeout', '130s', false),
        set_config('idle_in_transaction_session_timeout', '120s', false)
      """;

  private record Server(String host, String port) {
    @Override
    public String toString() {
      return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
  }

  private final LibpqSettings settings;
  private final Properties driver;
  private final List<Server> servers;
  private final String role;
  private final String database;

  PostgresSource(LibpqSettings settings) {
    this.settings = settings;
    servers = serversOf(settings);
    role = settings.find("user").orElseGet(() -> System.getProperty("user.name"));
    database = settings.find("dbname").orElse(role);
    driver = PostgresSecurity.of(settings);
    PGProperty.USER.set(driver, role);
    PGProperty.APPLICATION_NAME.set(driver, settings.find("application_name").orElse("taintwise"));
    PGProperty.OPTIONS.set(driver, settings.find("options").orElse(null));
    PGProperty.TARGET_SERVER_TYPE.set(driver, serverType());
    PGProperty.LOAD_BALANCE_HOSTS.set(driver, settings.is("load_balance_hosts", "random"));
    PGProperty.CONNECT_TIMEOUT.set(driver, connectSeconds().orElse(5));
    PGProperty.LOGIN_TIMEOUT.set(driver, connectSeconds().orElse(10) * servers.size());
    PGProperty.SOCKET_TIMEOUT.set(driver, 150);
    PGProperty.TCP_KEEP_ALIVE.set(driver, true);
    PGProperty.LOG_SERVER_ERROR_DETAIL.set(driver, false);
  }

  private static List<Server> serversOf(LibpqSettings settings) {
    if (settings.find("host").isPresent() && settings.find("hostaddr").isPresent()) {
      throw settings.refusal("hostaddr", "cannot be honoured beside a host; unset one of them");
    }
    String[] hosts =
        settings.find("host").or(() -> settings.find("hostaddr")).orElse("").split(",", -1);
    String[] ports = settings.find("port").orElse("").split(",", -1);
    if (ports.length != 1 && ports.length != hosts.length) {
      throw settings.refusal("port", "must give one port, or one for each host");
    }
    List<Server> servers = new ArrayList<>();
    for (int index = 0; index < hosts.length; index++) {
      String host = StringUtils.strip(hosts[index], "[]");
      String port = StringUtils.defaultIfEmpty(ports[index % ports.length], "5432");
      if (!host.matches("[a-zA-Z0-9._:-]+")) {
        throw settings.refusal(
            "host",
            "must be a name or an IP address, in the database's URL or in PGHOST; a Unix socket cannot be used");
      }
      if (!port.matches("[1-9][0-9]{0,4}") || Integer.parseInt(port) >= 1 << 16) {
        throw settings.refusal("port", "must be a number from 1 to 65535");
      }
      servers.add(new Server(host, port));
    }
    return servers;
  }

  /**
   * Of several hosts, only the primary is of use. A single one may be a pooler that cannot tell.
   */
  private String serverType() {
    return switch (settings.find("target_session_attrs").orElse("any")) {
      case "any" -> servers.size() == 1 ? "any" : "primary";
      case "primary", "read-write" -> "primary";
      default ->
          throw settings.refusal(
              "target_session_attrs",
              "must be any, primary or read-write, since the service writes");
    };
  }

  private Optional<Integer> connectSeconds() {
    Optional<String> seconds = settings.find("connect_timeout").map(String::strip);
    if (seconds.filter(text -> !text.matches("-?[0-9]{1,6}")).isPresent()) {
      throw settings.refusal("connect_timeout", "must be a whole number of seconds");
    }
    return seconds.map(text -> Math.max(0, Integer.parseInt(text)));
  }

  /** It has no password. */
  String name() {
    return "postgresql://%s/%s"
        .formatted(StringUtils.join(servers, ','), URLEncoder.encode(database, UTF_8));
  }

  String schema() {
    return settings.find("currentSchema").orElse("taintwise");
  }

  /** No secret goes into the URL, which Flyway's messages quote. */
  @Override
  public Connection getConnection(@Nullable String ignoredUser, @Nullable String ignoredPassword)
      throws SQLException {
    Properties all = new Properties();
    all.putAll(driver);
    Optional<Path> file = settings.file("passfile", ".pgpass");
    PGProperty.PASSWORD.set(
        all, settings.find("password").or(() -> file.flatMap(this::passwordIn)).orElse(null));
    Connection connection = requireNonNull(new Driver().connect("jdbc:" + name(), all));
    try (PreparedStatement session = connection.prepareStatement(SESSION)) {
      session.setString(1, schema());
      session.execute();
      return connection;
    } catch (SQLException fault) {
      connection.close();
      throw fault;
    }
  }

  /** The file is read for each connection, so a password can be rotated. */
  private Optional<String> passwordIn(Path file) {
    System.setProperty(
        PGEnvironment.ORG_POSTGRESQL_PGPASSFILE.getName(), file.toAbsolutePath().toString());
    return servers.stream()
        .map(each -> PgPassParser.getPassword(each.host(), each.port(), database, role))
        .filter(Objects::nonNull)
        .findFirst();
  }
}
