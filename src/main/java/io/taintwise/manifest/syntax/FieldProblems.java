package io.taintwise.manifest.syntax;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/** What is wrong with one object. */
public final class FieldProblems {
  private static final int MOST = 100;

  private final String source;
  private final List<Problem> errors = new ArrayList<>(0);
  private final List<Warning> warnings = new ArrayList<>(0);
  private final boolean stored;
  private Object object = "";
  private boolean pastLimit;

  public FieldProblems(String source) {
    this(source, false);
  }

  /**
   * An object that was {@code stored} must still open, so what a later release finds wrong with it
   * is only a warning.
   */
  public FieldProblems(String source, boolean stored) {
    this.source = source;
    this.stored = stored;
  }

  /** Whether one of the errors is about a limit. */
  public boolean isPastLimit() {
    return pastLimit;
  }

  void addPastLimit(int line, String field, String message) {
    pastLimit = !stored;
    if (stored) {
      warn(WarningCode.INVALID_VALUE, field, message);
    } else {
      error(line, field, message);
    }
  }

  public String source() {
    return source;
  }

  /** Names the object in every later finding. */
  public void name(Object name) {
    object = name;
  }

  public boolean isAbout(Object name) {
    return object.equals(name);
  }

  public List<Problem> errors() {
    return errors;
  }

  public List<Warning> warnings() {
    return warnings;
  }

  void error(int line, String field, String message) {
    if (stored) {
      ignore(field, message);
    } else {
      add(errors, Problem.at(source, line, message).about(object.toString(), field));
    }
  }

  void ignore(String field, String fault) {
    warn(WarningCode.INVALID_VALUE, field, fault + "; it is ignored");
  }

  void warn(WarningCode code, String field, String message) {
    add(warnings, new Warning(code, object.toString(), field, message));
  }

  private static <T> void add(List<T> list, T problem) {
    if (list.size() < MOST && !list.contains(problem)) {
      list.add(problem);
    }
  }
}
