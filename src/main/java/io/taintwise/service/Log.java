package io.taintwise.service;

import static java.util.stream.Collectors.joining;

import io.taintwise.problem.Problem;
import io.taintwise.report.Terminal;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;

/** The service's log. Users' text cannot forge a line in it. */
public final class Log {
  private static final Logger LOGGER = System.getLogger("taintwise");

  private Log() {}

  public static void info(String message) {
    LOGGER.log(Level.INFO, Terminal.safe(message));
  }

  public static void warn(String message) {
    LOGGER.log(Level.WARNING, Terminal.safe(message));
  }

  public static void error(String message, List<Problem> problems) {
    LOGGER.log(
        Level.ERROR,
        Terminal.safe(message)
            + problems.stream()
                .map(problem -> "\n  " + Terminal.problem(problem).replace("\n", "\n  "))
                .collect(joining()));
  }

  public static void bug(String message, Throwable fault) {
    LOGGER.log(Level.ERROR, message, fault);
  }
}
