package io.taintwise.service.alerts;

import io.taintwise.fact.value.Times;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Tokens;
import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.manifest.syntax.TreeBuilder;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.manifest.syntax.WantedFields;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * One webhook body of Alertmanager. It lists every alert of one group, apart from those that are
 * silenced, inhibited or past {@code max_alerts}.
 *
 * @param unreadable the first fault of each alert that is not among the notices
 * @param group its sender, receiver and group key; empty if it has no group key
 * @param truncated how many alerts {@code max_alerts} left out
 */
record Notification(List<Notice> notices, List<Problem> unreadable, String group, long truncated) {
  private static final WantedFields ALERT = WantedFields.of("status labels startsAt endsAt");

  /** A bad alert is left out, since refusing the body would lose the others with it. */
  static Notification read(String source, InputStream body, Instant latestBelieved) {
    List<Notice> notices = new ArrayList<>();
    List<Problem> unreadable = new ArrayList<>();
    Value envelope = new Value(Token.MAP, 1, "");
    Documents.read(source, body, tokens -> readEnvelope(tokens, envelope));
    FieldProblems findings = new FieldProblems(source);
    Field root = Field.root(envelope, findings);
    for (Field alert : root.get("alerts").required().items()) {
      FieldProblems own = new FieldProblems(source);
      Notice notice = notice(alert.reportingTo(own), latestBelieved);
      own.errors().stream().findFirst().ifPresentOrElse(unreadable::add, () -> notices.add(notice));
    }
    if (!findings.errors().isEmpty() || (notices.isEmpty() && !unreadable.isEmpty())) {
      throw new Refusal(
          Refusal.Cause.INVALID,
          unreadable.isEmpty() ? findings.errors() : unreadable.stream().limit(100).toList());
    }
    String key = envelope.textOf("groupKey");
    String group =
        String.join("\0", envelope.textOf("externalURL"), envelope.textOf("receiver"), key);
    long truncated = root.lenient().get("truncatedAlerts").countOr(0);
    return new Notification(notices, unreadable, key.isEmpty() ? "" : group, truncated);
  }

  /**
   * Each alert counts as an object, so that the limit on one object does not refuse a large group.
   */
  private static void readEnvelope(Tokens tokens, Value envelope) throws IOException {
    TreeBuilder builder = new TreeBuilder(tokens);
    if (tokens.next() != Token.MAP) {
      return;
    }
    while (tokens.next() != Token.END) {
      String key = tokens.text();
      Token first = tokens.next();
      if (key.equals("alerts") && first == Token.LIST) {
        Value alerts = new Value(Token.LIST, tokens.line(), "");
        for (Token item = tokens.next(); item != Token.END; item = tokens.next()) {
          alerts.add(builder.value(item, ALERT));
          tokens.startObject();
        }
        envelope.put(key, alerts);
      } else {
        envelope.put(key, builder.value(first, WantedFields.WHOLE));
      }
    }
  }

  private static Notice notice(Field alert, Instant latestBelieved) {
    boolean firing =
        alert.get("status").required().oneOf(List.of("firing", "resolved")).equals("firing");
    alert.get("labels").get("alertname").required();
    // Go writes a time that is not set as the year 1.
    Field time = alert.get(firing ? "startsAt" : "endsAt");
    Instant changed = time.text().startsWith("0001") ? null : time.parsed(Times::instant);
    // A time far ahead would make every later notice look overtaken.
    return new Notice(
        alert.get("labels").textMap(),
        firing,
        Times.isLater(changed, latestBelieved) ? null : changed);
  }
}
