package io.taintwise.problem;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Work that was not done at all, with every reason found. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why the work was refused, and the exit code and HTTP status that say so. */
  public enum Cause {
    UNREADABLE("The input cannot be read", 400, 2),
    UNAUTHORIZED("A token is needed", 401, 2),
    FORBIDDEN("The request is not allowed", 403, 2),
    NOT_FOUND("There is no such thing", 404, 2),
    TOO_SLOW("The request took too long to arrive", 408, 2),
    CONFLICT("The request conflicts with what is held", 409, 2),
    GONE("That is outside what is kept", 410, 2),
    TOO_LARGE("The input is past a limit", 413, 2),
    INVALID("The input is not valid", 422, 2),
    RULES("The rules did not load or run", 500, 3),
    UNAVAILABLE("The service cannot do this now", 503, 2),
    STORAGE("The store cannot be used", 507, 2);

    private final String title;
    private final int httpStatus;
    private final int exitStatus;

    Cause(String title, int httpStatus, int exitStatus) {
      this.title = title;
      this.httpStatus = httpStatus;
      this.exitStatus = exitStatus;
    }

    public String title() {
      return title;
    }

    public int httpStatus() {
      return httpStatus;
    }

    public int exitStatus() {
      return exitStatus;
    }
  }

  private final Cause why;
  private final transient List<Problem> problems;

  public Refusal(Cause why, List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(joining("\n")), null, true, false);
    this.why = why;
    this.problems = List.copyOf(problems);
  }

  public Refusal(Cause why, Problem problem) {
    this(why, List.of(problem));
  }

  public Refusal(Cause why, String message) {
    this(why, Problem.of(message));
  }

  public Cause why() {
    return why;
  }

  public List<Problem> problems() {
    return problems;
  }
}
