package io.taintwise.manifest.syntax;

import io.taintwise.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/** What is wrong with one object. */
public final class FieldProblems {
  private static final int MOST = 100;

  private final String source;
  private final List<Problem> errors = new ArrayList<>(0);
  private final List<Problem> warnings = new ArrayList<>(0);
  private final boolean stored;
  private Object object = "";
  private boolean pastLimit;

  public FieldProblems(String source) {
    this(source, false);
  }

  /**
   * An object that was {@code stored} has passed an earlier release, which may have checked less.
   */
  public FieldProblems(String source, boolean stored) {
    this.source = source;
    this.stored = stored;
  }

  boolean isStored() {
    return stored;
  }

  /** Whether one of the errors is about a limit. */
  public boolean isPastLimit() {
    return pastLimit;
  }

  void addPastLimit(int line, String field, String message) {
    pastLimit = !stored;
    add(!stored, line, field, message);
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

  public List<Problem> warnings() {
    return warnings;
  }

  void add(boolean error, int line, String field, String message) {
    List<Problem> list = error ? errors : warnings;
    Problem problem = Problem.at(source, line, message).about(object.toString(), field);
    if (list.size() < MOST && !list.contains(problem)) {
      list.add(problem);
    }
  }
}
