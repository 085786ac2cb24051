package io.taintwise.http.question;

import static java.util.stream.Collectors.joining;

import io.taintwise.analysis.question.Format;
import io.taintwise.analysis.question.Parameter;
import io.taintwise.analysis.question.Parameter.Use;
import io.taintwise.analysis.question.Question;
import io.taintwise.analysis.question.Question.Trait;
import io.taintwise.analysis.question.QuestionCatalog;
import io.taintwise.fact.value.Times;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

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
    return QuestionCatalog.ALL.stream()
        .<QuestionRoute<?>>flatMap(
            question ->
                Stream.of(false, true)
                    .filter(onBody -> !onBody || question.is(Trait.ANSWERS_ON_BODY))
                    .map(onBody -> new QuestionRoute<>(question, onBody)))
        .toList();
  }

  /** A + that was not encoded arrives as a space. */
  private static Parameter<Instant> time(String name, String description) {
    return new Parameter<>(
        name, "TIME", description, Use.ONCE, text -> Times.instant(text.replace(' ', '+')));
  }

  static Parameter<Format> formatOf(Question<?> question) {
    List<Format> formats = question.heading().formats();
    return new Parameter<>(
        "format",
        "FORMAT",
        "One of " + formats + ". Default: json.",
        Use.ONCE,
        text -> Parameter.oneOf(text, formats));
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

  /** All but the format. */
  List<Parameter<?>> parameters() {
    return Stream.<Parameter<?>>concat(
            question.parameters().stream().filter(each -> each.use() != Use.GATE),
            onBody ? Stream.of(NOW, PARTIAL) : Stream.of(AT))
        .toList();
  }
}
