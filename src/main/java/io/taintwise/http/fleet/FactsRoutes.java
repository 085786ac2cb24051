package io.taintwise.http.fleet;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.value.Ref;
import io.taintwise.http.RunningService;
import io.taintwise.http.request.ParameterConverters;
import io.taintwise.http.request.QueryCheck;
import io.taintwise.http.request.RequestBodies;
import io.taintwise.manifest.Formats;
import io.taintwise.service.state.FactWriter;
import io.taintwise.service.state.FactWriter.Receipt;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/** The objects that the service holds, and the taints that it remembers for them. */
@Path("/v1")
public final class FactsRoutes {
  @Inject RunningService running;
  @Inject RequestBodies bodies;

  @POST
  @Path("facts")
  @Operation(operationId = "addFacts", summary = "Add or update objects")
  @RequestBody(description = "Manifests")
  public Receipt add(@Context RoutingContext request) {
    return submit(request, null);
  }

  @PUT
  @Path("facts")
  @Operation(
      operationId = "replaceFacts",
      summary = "Replace all objects, or those of some kinds or a namespace")
  @RequestBody(description = "Manifests")
  public Receipt replace(
      @QueryParam("kind") List<String> kinds,
      @QueryParam("namespace") @Nullable String namespace,
      @Parameter(description = "Allow removing more than half of what is covered.")
          @QueryParam("force")
          @DefaultValue("false")
          Boolean force,
      @Context RoutingContext request) {
    List<String> known = kinds.stream().map(FactsRoutes::kind).toList();
    return submit(request, new FactWriter.Scope(known, requireNonNullElse(namespace, ""), force));
  }

  private Receipt submit(RoutingContext request, FactWriter.@Nullable Scope scope) {
    return bodies.admit(
        request, in -> running.service().facts().submit(RequestBodies.SOURCE, in, scope));
  }

  @GET
  @Path("facts")
  @Operation(operationId = "listFacts", summary = "List the objects held")
  @APIResponse(
      responseCode = "200",
      description = "A List of manifests.",
      content =
          @Content(mediaType = "application/json", schema = @Schema(type = SchemaType.OBJECT)))
  public Response list(
      @QueryParam("kind") @Nullable String kind,
      @QueryParam("namespace") @Nullable String namespace,
      @Parameter(description = "The last page's metadata.continue.") @QueryParam("after")
          @Nullable String after,
      @Schema(minimum = "1") @QueryParam("limit") @Nullable Long limit) {
    ObjectListing listing =
        new ObjectListing(
            running.service(),
            kind == null ? "" : kind(kind),
            requireNonNullElse(namespace, ""),
            requireNonNullElse(after, ""),
            requireNonNullElse(limit, (long) Integer.MAX_VALUE));
    return Response.ok(listing, "application/json").build();
  }

  @GET
  @Path("facts/{reference: .+}")
  @Operation(operationId = "readFact", summary = "Read one object")
  @APIResponse(
      responseCode = "200",
      description = "Its manifest.",
      content =
          @Content(mediaType = "application/json", schema = @Schema(type = SchemaType.OBJECT)))
  public Response read(@PathParam("reference") Ref ref) {
    byte[] manifest =
        ObjectListing.one(running.service(), ref).orElseThrow(() -> FactWriter.notHeld(ref));
    return Response.ok(manifest, "application/json").build();
  }

  @DELETE
  @Path("facts/{reference: .+}")
  @Operation(operationId = "deleteFact", summary = "Remove one object")
  public Receipt delete(@PathParam("reference") Ref ref) {
    return running.service().facts().delete(ref);
  }

  @DELETE
  @Path("remembered-taints/{reference: .+}")
  @Operation(operationId = "forgetTaint", summary = "Forget a taint that a rule added or removed")
  public void forget(
      @PathParam("reference") Ref target,
      @Parameter(required = true, description = "key:Effect") @QueryParam("taint")
          @Nullable String taint) {
    if (taint == null) {
      throw QueryCheck.refused("taint", "is required, as key:Effect");
    }
    running.service().facts().forget(target, QueryCheck.parsed("taint", taint, Formats::taint));
  }

  private static String kind(String text) {
    return QueryCheck.parsed("kind", text, ParameterConverters::kind);
  }
}
