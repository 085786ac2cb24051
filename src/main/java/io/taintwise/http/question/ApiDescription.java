package io.taintwise.http.question;

import static java.util.Objects.requireNonNullElse;
import static org.eclipse.microprofile.openapi.OASFactory.createAPIResponse;
import static org.eclipse.microprofile.openapi.OASFactory.createMediaType;
import static org.eclipse.microprofile.openapi.OASFactory.createPathItem;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import io.taintwise.analysis.question.Parameter.Use;
import io.taintwise.analysis.question.Question;
import io.taintwise.http.ErrorJson;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.parameters.Parameter.In;
import org.eclipse.microprofile.openapi.models.parameters.RequestBody;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;

/**
 * Completes the OpenAPI document that Quarkus generates: the questions, the request bodies, and
 * what all routes share.
 */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class ApiDescription implements OASFilter {
  @Override
  public Operation filterOperation(Operation operation) {
    operation.getResponses().removeAPIResponse("400");
    operation
        .getResponses()
        .addAPIResponse(
            "default",
            createAPIResponse()
                .description("Nothing was decided or changed.")
                .content(content(ErrorJson.MEDIA_TYPE, named("Error"))));
    RequestBody body = operation.getRequestBody();
    if (body != null && operation.getOperationId().equals("alerts")) {
      body.setContent(content("application/json", notification()));
    } else if (body != null) {
      body.description(
              "Manifests as YAML or JSON, whatever the Content-Type. There may be several in a row.")
          .content(
              content("application/json", named("Manifest"))
                  .addMediaType("application/yaml", createMediaType().schema(named("Manifest"))));
    }
    return operation;
  }

  @Override
  public void filterOpenAPI(OpenAPI api) {
    for (QuestionRoute<?> route : QuestionRoute.all()) {
      PathItem path =
          requireNonNullElse(api.getPaths().getPathItem(route.path()), createPathItem());
      path.setOperation(
          route.isPosted() ? PathItem.HttpMethod.POST : PathItem.HttpMethod.GET,
          filterOperation(operationOf(route)));
      api.getPaths().addPathItem(route.path(), path);
    }
    api.getComponents()
        .addSchema(
            "Manifest",
            texts("apiVersion", "kind")
                .description("A Kubernetes object, or a List with items.")
                .required(List.of("apiVersion", "kind"))
                .addProperty("metadata", texts("name", "namespace", "uid", "resourceVersion"))
                .addProperty("items", listOf(named("Manifest"))))
        .addSecurityScheme(
            "token",
            OASFactory.createSecurityScheme()
                .type(SecurityScheme.Type.HTTP)
                .scheme("bearer")
                .description("Needed when the server has --tokens."));
    api.setSecurity(
        List.of(
            OASFactory.createSecurityRequirement(),
            OASFactory.createSecurityRequirement().addScheme("token")));
  }

  private static Operation operationOf(QuestionRoute<?> route) {
    Question.Heading heading = route.question().heading();
    APIResponse answer =
        createAPIResponse()
            .description("The answer.")
            .content(
                content("application/json", named(heading.schema()))
                    .addMediaType("text/plain", createMediaType()));
    route
        .question()
        .measures()
        .keySet()
        .forEach(
            name ->
                answer.addHeader(name, OASFactory.createHeader().schema(typed(SchemaType.STRING))));
    Operation operation =
        OASFactory.createOperation()
            .operationId(heading.name() + (route.onBody() ? "InBody" : ""))
            .summary(
                route.onBody() ? "The same on the body alone; nothing is kept." : heading.summary())
            .responses(OASFactory.createAPIResponses().addAPIResponse("200", answer));
    if (route.onBody() || route.question().is(Question.Trait.TAKES_CHANGE)) {
      operation.setRequestBody(OASFactory.createRequestBody());
    }
    Stream.concat(route.parameters().stream(), Stream.of(QuestionRoute.formatOf(route.question())))
        .forEach(
            each -> {
              Schema value =
                  typed(
                      each.label().isEmpty()
                          ? SchemaType.BOOLEAN
                          : each.label().equals("N") ? SchemaType.INTEGER : SchemaType.STRING);
              operation.addParameter(
                  OASFactory.createParameter()
                      .name(each.name())
                      .in(each.use() == Use.SUBJECT ? In.PATH : In.QUERY)
                      .required(each.isPositional())
                      .description((each.label() + " " + each.description()).strip())
                      .schema(each.repeats() ? listOf(value) : value));
            });
    return operation;
  }

  private static Schema notification() {
    Schema labels = typed(SchemaType.OBJECT).additionalPropertiesSchema(typed(SchemaType.STRING));
    return texts("groupKey")
        .required(List.of("alerts"))
        .addProperty(
            "alerts", listOf(texts("status", "startsAt", "endsAt").addProperty("labels", labels)));
  }

  /** An object with these strings, and any other fields. */
  private static Schema texts(String... names) {
    Schema object = typed(SchemaType.OBJECT);
    Stream.of(names).forEach(name -> object.addProperty(name, typed(SchemaType.STRING)));
    return object;
  }

  private static Schema typed(SchemaType type) {
    return OASFactory.createSchema().addType(type);
  }

  private static Schema listOf(Schema item) {
    return typed(SchemaType.ARRAY).items(item);
  }

  private static Schema named(String component) {
    return OASFactory.createSchema().ref(component);
  }

  private static Content content(String type, Schema schema) {
    return OASFactory.createContent().addMediaType(type, createMediaType().schema(schema));
  }
}
