package io.taintwise.analysis.question;

import io.taintwise.analysis.ProgressListener;
import io.taintwise.analysis.where.Where;
import io.taintwise.analysis.where.WhereJson;
import io.taintwise.analysis.where.WhereReport;
import io.taintwise.analysis.why.Explanation;
import io.taintwise.analysis.why.Why;
import io.taintwise.analysis.why.WhyReport;
import io.taintwise.fact.value.Ref;
import io.taintwise.simulation.Simulation;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Declares a question about one object: {@code why} or {@code where}. */
record ReferenceQuestion<A>(
    Heading heading,
    List<Parameter<?>> parameters,
    BiFunction<Simulation, Arguments, A> work,
    Function<A, Object> toJson,
    BiConsumer<PrintWriter, A> printer)
    implements Question<A> {
  private static final Parameter<Ref> REFERENCE =
      new Parameter<>(
          "reference",
          "REFERENCE",
          "Such as Pod/shop/web-1 or ResourceBinding/shop/cart.",
          Parameter.Use.SUBJECT,
          Ref::parse);

  static final Question<Explanation> WHY =
      new ReferenceQuestion<>(
          new Heading(
              "why",
              "Explain what is decided for a workload or target, and what is not.",
              "Explanation",
              List.of(Format.text, Format.json),
              Set.of()),
          List.of(REFERENCE),
          (fleet, given) -> Why.explain(fleet, subject(given)),
          explanation -> explanation,
          WhyReport::print);

  static final Question<Where> WHERE =
      new ReferenceQuestion<>(
          new Heading(
              "where",
              "Show where a workload can land, and why not elsewhere.",
              "Where",
              List.of(Format.text, Format.json),
              Set.of(Trait.ANSWERS_ON_BODY)),
          List.of(REFERENCE, Assumptions.ASSUME),
          (fleet, given) -> Where.of(fleet, subject(given), given.inputWarnings),
          WhereJson::of,
          WhereReport::print);

  private static Ref subject(Arguments given) {
    return given.one(REFERENCE).orElseThrow();
  }

  @Override
  public BiFunction<Simulation, ProgressListener, A> prepare(Arguments given) {
    return (fleet, pace) -> work.apply(fleet, given);
  }

  @Override
  public Object json(A answer, Arguments given) {
    return toJson.apply(answer);
  }

  @Override
  public void print(PrintWriter out, A answer, Format format) {
    printer.accept(out, answer);
  }
}
