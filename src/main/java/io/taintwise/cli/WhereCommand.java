package io.taintwise.cli;

import io.taintwise.analysis.where.Where;
import io.taintwise.analysis.where.WhereJson;
import io.taintwise.analysis.where.WhereReport;
import io.taintwise.fact.value.Ref;
import io.taintwise.simulation.Simulation;
import picocli.CommandLine.Command;

@Command(description = "Show where a workload can land, and why not elsewhere.")
final class WhereCommand extends SubjectCommand {
  WhereCommand(Streams streams) {
    super(streams, "/v1/where/");
  }

  @Override
  void answer(Simulation fleet, Ref subject) {
    Where where = Where.of(fleet, subject);
    output.write(streams, WhereJson.of(where), out -> WhereReport.print(out, where));
  }
}
