package io.taintwise.service.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.apache.commons.lang3.StringUtils.substringAfter;
import static org.apache.commons.lang3.StringUtils.substringBefore;

import io.taintwise.problem.Refusal;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Connection settings by libpq's keywords. As there, the URL wins over the service file, and that
 * over the environment. No message quotes a value, since a password may have strayed into it.
 */
final class LibpqSettings {
  private static final String ADDRESS = "([a-zA-Z0-9._-]*|\\[[0-9a-fA-F:]+])(?::([0-9]{1,5}))?";
  private static final Pattern URL =
      Pattern.compile(
          "postgres(?:ql)?://(?:([^:@/?]*)(?::([^/]*))?@)?([^/?@]*)(?:/([^?/@]*))?(?:\\?(.*))?");

  private static final String KEYWORDS =
      """
      host hostaddr port dbname user password passfile service options application_name
      connect_timeout target_session_attrs load_balance_hosts channel_binding require_auth
      requirepeer sslmode sslnegotiation sslcompression sslcert sslkey sslcertmode sslrootcert
      sslcrl sslcrldir sslsni ssl_min_protocol_version ssl_max_protocol_version
      min_protocol_version gssencmode gssdelegation gsslib krbsrvname
      """;
  private static final Map<String, String> VARIABLES =
      Stream.of(StringUtils.split(KEYWORDS))
          .collect(toMap(each -> each, LibpqSettings::variableOf));
  private static final Set<String> WITHOUT_VARIABLE = Set.of("sslpassword", "currentSchema");

  private final Map<String, String> env;
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> origins = new HashMap<>();

  LibpqSettings(String url, Map<String, String> env) {
    this.env = env;
    readUrl(url);
    find("service").or(() -> variable("PGSERVICE")).ifPresent(this::readService);
    VARIABLES.forEach((keyword, name) -> offer(keyword, env.get(name), name));
    if (variable("PGREQUIRESSL").filter(flag -> flag.startsWith("1")).isPresent()) {
      offer("sslmode", "require", "PGREQUIRESSL");
    }
    for (String name : env.keySet()) {
      if (name.startsWith("PGSSL")
          && !VARIABLES.containsValue(name)
          && variable(name).isPresent()) {
        throw misused(name + " is unknown, and so cannot be honoured; unset it");
      }
    }
  }

  private static String variableOf(String keyword) {
    return switch (keyword) {
      case "dbname" -> "PGDATABASE";
      case "application_name" -> "PGAPPNAME";
      case "connect_timeout" -> "PGCONNECT_TIMEOUT";
      default -> "PG" + keyword.replace("_", "").toUpperCase(Locale.ROOT);
    };
  }

  boolean is(String keyword, String value) {
    return value.equals(values.get(keyword));
  }

  Optional<String> find(String keyword) {
    return Optional.ofNullable(values.get(keyword));
  }

  /** The file that the keyword names, or else this one of the home folder if it exists. */
  Optional<Path> file(String keyword, String inHome) {
    return find(keyword)
        .map(Path::of)
        .or(() -> Optional.of(home().resolve(inHome)).filter(Files::exists));
  }

  /** Says where the keyword was set, and what is wrong with it. */
  Refusal refusal(String keyword, String why) {
    return misused(origins.getOrDefault(keyword, keyword) + " " + why);
  }

  private Path home() {
    return Path.of(variable("HOME").orElseGet(() -> System.getProperty("user.home")));
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(env.get(name)).filter(value -> !value.isEmpty());
  }

  /** The first value for a keyword counts. */
  private void offer(String keyword, @Nullable String value, String origin) {
    if (value != null && !value.isEmpty() && values.putIfAbsent(keyword, value) == null) {
      origins.put(keyword, origin);
    }
  }

  private void offerOption(String keyword, @Nullable String value, String place) {
    if (!VARIABLES.containsKey(keyword) && !WITHOUT_VARIABLE.contains(keyword)) {
      Stream<String> known = Stream.concat(VARIABLES.keySet().stream(), WITHOUT_VARIABLE.stream());
      throw misused(place + " takes no options but " + known.sorted().collect(joining(", ")));
    }
    offer(keyword, value, keyword + " in " + place);
  }

  private void readUrl(String url) {
    String place = "the database's URL";
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw malformedUrl();
    }
    // Of two values in the URL, the later one counts.
    String[] options = StringUtils.split(requireNonNullElse(parts.group(5), ""), '&');
    for (int index = options.length - 1; index >= 0; index--) {
      String option = options[index];
      offerOption(substringBefore(option, '='), decoded(substringAfter(option, '=')), place);
    }
    List<MatchResult> addresses =
        Stream.of(parts.group(3).split(",", -1)).map(LibpqSettings::address).toList();
    offerOption("host", addresses.stream().map(each -> each.group(1)).collect(joining(",")), place);
    if (addresses.stream().anyMatch(each -> each.group(2) != null)) {
      Stream<String> ports = addresses.stream().map(each -> requireNonNullElse(each.group(2), ""));
      offerOption("port", ports.collect(joining(",")), place);
    }
    offerOption("user", decoded(parts.group(1)), place);
    offerOption("password", decoded(parts.group(2)), place);
    offerOption("dbname", decoded(parts.group(4)), place);
  }

  private static MatchResult address(String text) {
    Matcher address = Pattern.compile(ADDRESS).matcher(text);
    if (!address.matches()) {
      throw malformedUrl();
    }
    return address;
  }

  private static Refusal malformedUrl() {
    return misused(
        "the database's URL must have the form postgresql://user@host:port/name, with any special character of a password percent-encoded");
  }

  private static String decoded(@Nullable String part) {
    String text = requireNonNullElse(part, "");
    if (Pattern.compile("%(?![0-9a-fA-F]{2})").matcher(text).find()) {
      throw misused("the database's URL has a % that is not percent-encoded");
    }
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  /** The driver's own reader of these files refuses most of libpq's keywords. */
  private void readService(String service) {
    String heading = "[" + service + "]";
    Path own = variable("PGSERVICEFILE").map(Path::of).orElse(home().resolve(".pg_service.conf"));
    Optional<Path> system =
        variable("PGSYSCONFDIR").map(folder -> Path.of(folder, "pg_service.conf"));
    for (Path file :
        Stream.concat(Stream.of(own), system.stream()).filter(Files::exists).toList()) {
      List<String> lines = linesOf(file);
      if (lines.contains(heading)) {
        Stream<String> rest = lines.stream().skip(lines.indexOf(heading) + 1L);
        for (String line : rest.takeWhile(each -> !each.startsWith("[")).toList()) {
          if (!line.isEmpty() && !line.startsWith("#")) {
            offerOption(substringBefore(line, '='), substringAfter(line, '='), file.toString());
          }
        }
        return;
      }
    }
    throw misused(
        "the database's service is in neither PGSERVICEFILE (by default ~/.pg_service.conf) nor the pg_service.conf of PGSYSCONFDIR");
  }

  private static List<String> linesOf(Path file) {
    try {
      return Files.readAllLines(file).stream().map(String::strip).toList();
    } catch (IOException fault) {
      throw Database.refusal(Refusal.Cause.UNREADABLE, file, "cannot be read: " + fault);
    }
  }

  private static Refusal misused(String message) {
    return new Refusal(Refusal.Cause.UNREADABLE, message);
  }
}
