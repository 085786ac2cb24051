package io.taintwise.http;

import io.taintwise.authoring.why.Reliance;
import io.taintwise.fleet.Fleet;
import io.taintwise.fleet.Service;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.report.ResultJson;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.SourceFile;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Map;

/** The rules in force. They are code, so they come from disk only. */
@Path("/v1/rules")
public final class RulesRoutes {
  @GET
  public Response rules() {
    Service service = Server.service();
    return Answers.json(status(service.fleet().rules(), service.reloader().errors()));
  }

  /** Only the files of the active revision can be read, as they were loaded. */
  @GET
  @Path("source")
  public Response source(@Context UriInfo uri) {
    String path = new Query(uri, "file").text("file");
    SourceFile file =
        Server.service().fleet().rules().files().stream()
            .filter(each -> each.path().equals(path))
            .findFirst()
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Cause.NOT_FOUND,
                        "the active revision has no rule file `"
                            + path
                            + "`; /v1/rules lists them"));
    return Response.ok(file.text(), "text/plain; charset=utf-8").build();
  }

  @GET
  @Path("usage")
  public Response usage(@Context UriInfo uri) {
    Query.none(uri);
    return Answers.json(
        Server.completeFleet()
            .<Json.Body>read(
                evaluation -> {
                  String revision = evaluation.rules().revision();
                  Map<String, Long> decisions = Reliance.count(evaluation);
                  return json -> json.put("revision", revision).put("decisions", decisions);
                }));
  }

  @POST
  @Path("reload")
  public Response reload(@Context UriInfo uri) {
    boolean force = new Query(uri, "force").flag("force");
    Fleet fleet = Server.completeFleet();
    List<Problem> errors = Server.service().reloader().reload(force);
    if (errors.isEmpty()) {
      return Answers.json(status(fleet.rules(), errors));
    }
    return Response.status(422)
        .type(Answers.PROBLEM_JSON)
        .entity(
            Json.bytes(
                json -> {
                  ResultJson.problems("The reload was rejected", 422, errors).accept(json);
                  json.put("revision", fleet.rules().revision());
                }))
        .build();
  }

  private static Json.Body status(RuleSet rules, List<Problem> errors) {
    return json ->
        json.put("revision", rules.revision())
            .each(
                "rules",
                rules.rules().values(),
                (out, rule) ->
                    out.put("name", rule.name())
                        .putAny("summary", rule.summary())
                        .put("file", rule.file().path())
                        .put("line", rule.line())
                        .put("builtIn", !rules.authorsRules().contains(rule.name()))
                        .put("enabled", rules.isEnabled(rule.name())))
            .put("policies", rules.policies().objects().keySet())
            .each("errors", errors, ResultJson::problem);
  }
}
