package io.taintwise.cli;

import io.taintwise.analysis.why.Explanation;
import io.taintwise.analysis.why.ExplanationJson;
import io.taintwise.analysis.why.Why;
import io.taintwise.analysis.why.WhyReport;
import io.taintwise.fact.value.Ref;
import io.taintwise.simulation.Simulation;
import picocli.CommandLine.Command;

@Command(description = "Explain what is decided for a workload or target, and what is not.")
final class WhyCommand extends SubjectCommand {
  WhyCommand(Streams streams) {
    super(streams, "/v1/why/");
  }

  @Override
  void answer(Simulation fleet, Ref subject) {
    Explanation why = Why.explain(fleet, subject);
    output.write(streams, ExplanationJson.of(why), out -> WhyReport.print(out, why));
  }
}
