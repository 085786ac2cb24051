package io.taintwise.http;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.Ref;
import io.taintwise.fleet.Facts;
import io.taintwise.report.ResultJson;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;

/** The objects that the service holds. */
@Path("/v1/facts")
public final class FactsRoutes {
  @POST
  public Response add(@Context UriInfo uri, @Context HttpHeaders headers, InputStream body) {
    Query.none(uri);
    return Bodies.admit(
        headers, body, in -> receipt(Server.service().facts().submit(Bodies.SOURCE, in, null)));
  }

  @PUT
  public Response replace(@Context UriInfo uri, @Context HttpHeaders headers, InputStream body) {
    Query query = new Query(uri, "kind", "namespace", "force");
    Facts.Scope scope =
        new Facts.Scope(
            query.all("kind", Query::kind), query.text("namespace"), query.flag("force"));
    return Bodies.admit(
        headers, body, in -> receipt(Server.service().facts().submit(Bodies.SOURCE, in, scope)));
  }

  @GET
  public Response list(@Context UriInfo uri) {
    Query query = new Query(uri, "kind", "namespace", "after", "limit");
    Listing listing =
        new Listing(
            Server.service(),
            requireNonNullElse(query.get("kind", Query::kind), ""),
            query.text("namespace"),
            query.text("after"),
            query.number("limit", Integer.MAX_VALUE, 1, Integer.MAX_VALUE));
    return Answers.streamed(listing::write);
  }

  @GET
  @Path("{reference: .+}")
  public Response read(@PathParam("reference") String reference) {
    Ref ref = Query.reference(reference);
    return Response.ok(
            Listing.one(Server.service(), ref).orElseThrow(() -> Facts.notHeld(ref)),
            "application/json")
        .build();
  }

  @DELETE
  @Path("{reference: .+}")
  public Response delete(@Context UriInfo uri, @PathParam("reference") String reference) {
    Query.none(uri);
    return receipt(Server.service().facts().delete(Query.reference(reference)));
  }

  private static Response receipt(Facts.Receipt receipt) {
    return Answers.json(
        json ->
            json.put("added", receipt.added())
                .put("updated", receipt.updated())
                .put("removed", receipt.removed())
                .put("stale", receipt.stale())
                .each("warnings", receipt.warnings(), ResultJson::warning));
  }
}
