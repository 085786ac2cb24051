package io.taintwise.http.question;

import static java.util.stream.Collectors.joining;

import io.taintwise.analysis.question.Format;
import io.taintwise.analysis.question.Parameter;
import io.taintwise.analysis.question.Parameter.Use;
import io.taintwise.analysis.question.Question;
import io.taintwise.analysis.question.Question.Trait;
import io.taintwise.analysis.question.QuestionCatalog;
import io.taintwise.http.request.ParameterConverters;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * One way to ask a question over HTTP.
 *
 * @param onBody it is asked of the body alone, in place of the facts held
 */
public record QuestionRoute<A>(Question<A> question, boolean onBody) {
  static final Parameter<Instant> AT =
      time("at", "A time in the history, for the answer as it was then. One outside it gets 410.");
  static final Parameter<Instant> NOW = time("now", "The present by default.");
  static final Parameter<Boolean> PARTIAL =
      Parameter.toggle("partial", "Leave out the brakes that count targets.", Use.ONCE);

  public static List<QuestionRoute<?>> all() {
    List<QuestionRoute<?>> routes = new ArrayList<>();
    for (Question<?> question : QuestionCatalog.ALL) {
      routes.add(new QuestionRoute<>(question, false));
      if (question.is(Trait.ANSWERS_ON_BODY)) {
        routes.add(new QuestionRoute<>(question, true));
      }
    }
    return routes;
  }

  private static Parameter<Instant> time(String name, String description) {
    return new Parameter<>(name, "TIME", description, Use.ONCE, ParameterConverters::time);
  }

  Parameter<Format> format() {
    List<Format> formats = question.heading().formats();
    String description = "One of " + formats + ". Default: json.";
    return new Parameter<>(
        "format", "FORMAT", description, Use.ONCE, text -> Parameter.oneOf(text, formats));
  }

  public boolean isPosted() {
    return onBody || question.is(Trait.POSTED);
  }

  /** As OpenAPI writes it. */
  public String path() {
    return "/v1/"
        + question.heading().name()
        + question.parameters().stream()
            .filter(each -> each.use() == Use.SUBJECT)
            .map(each -> "/{" + each.name() + "}")
            .collect(joining());
  }

  List<Parameter<?>> parameters(Parameter<Format> format) {
    List<Parameter<?>> all = new ArrayList<>(question.parameters());
    all.removeIf(each -> each.use() == Use.GATE);
    all.addAll(onBody ? List.of(NOW, PARTIAL, format) : List.of(AT, format));
    return all;
  }
}
