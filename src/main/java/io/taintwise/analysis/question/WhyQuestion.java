package io.taintwise.analysis.question;

import io.taintwise.analysis.ProgressListener;
import io.taintwise.analysis.why.Explanation;
import io.taintwise.analysis.why.ExplanationJson;
import io.taintwise.analysis.why.Why;
import io.taintwise.analysis.why.WhyReport;
import io.taintwise.simulation.Simulation;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** Declares {@code why}. */
final class WhyQuestion implements Question<Explanation> {

  @Override
  public Heading heading() {
    return new Heading(
        "why",
        "Explain what is decided for a workload or target, and what is not.",
        "Explanation",
        List.of(Format.text, Format.json),
        Set.of());
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.REFERENCE);
  }

  @Override
  public BiFunction<Simulation, ProgressListener, Explanation> prepare(Arguments given) {
    return (fleet, pace) -> Why.explain(fleet, given.one(Parameter.REFERENCE).orElseThrow());
  }

  @Override
  public Object json(Explanation answer, Arguments given) {
    return ExplanationJson.of(answer);
  }

  @Override
  public void print(PrintWriter out, Explanation answer, Format format) {
    WhyReport.print(out, answer);
  }
}
