package io.taintwise.rulebook;

import io.taintwise.problem.Problem;
import java.util.List;
import org.kie.api.builder.Message;

final class CompileErrors {
  private final Unit unit;

  CompileErrors(Unit unit) {
    this.unit = unit;
  }

  List<Problem> explain(List<Message> errors) {
    return errors.stream()
        .filter(m -> !m.getText().startsWith("Java source"))
        .map(
            m ->
                Problem.at(
                    unit.outlines().get(0).file().shown(),
                    m.getLine(),
                    m.getPath() + " col " + m.getColumn() + ": " + m.getText()))
        .toList();
  }

  List<Problem> explain(Throwable crash) {
    return List.of(Problem.at(unit.outlines().get(0).file().shown(), 0, "CRASH " + crash));
  }
}
