package io.taintwise.http;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.List;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;

/** Adds what all routes have in common to the OpenAPI document that Quarkus generates from them. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class ApiDescription implements OASFilter {
  @Override
  public Operation filterOperation(Operation operation) {
    operation.getResponses().removeAPIResponse("400");
    operation
        .getResponses()
        .addAPIResponse(
            "default",
            OASFactory.createAPIResponse()
                .description("Nothing was decided or changed.")
                .content(
                    OASFactory.createContent()
                        .addMediaType(
                            ErrorJson.MEDIA_TYPE,
                            OASFactory.createMediaType()
                                .schema(OASFactory.createSchema().ref("Error")))));
    if (operation.getRequestBody() != null) {
      operation.setRequestBody(
          OASFactory.createRequestBody()
              .description("Manifests as YAML or JSON, whatever the Content-Type.")
              .content(
                  OASFactory.createContent()
                      .addMediaType("application/yaml", OASFactory.createMediaType())
                      .addMediaType("application/json", OASFactory.createMediaType())));
    }
    return operation;
  }

  @Override
  public void filterOpenAPI(OpenAPI api) {
    api.getComponents()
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
}
