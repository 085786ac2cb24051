package io.taintwise.service;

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
    StringBuilder text = new StringBuilder(Terminal.safe(message));
    problems.forEach(each -> text.append(("\n" + Terminal.problem(each)).replace("\n", "\n  ")));
    LOGGER.log(Level.ERROR, text.toString());
  }

  public static void bug(String message, Throwable fault) {
    LOGGER.log(Level.ERROR, message, fault);
  }
}
