package io.taintwise.http;

import io.taintwise.fact.Taint;
import io.taintwise.manifest.Formats;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Forgets a taint that a rule added or removed. */
@Path("/v1/remembered-taints")
public final class RememberedRoutes {
  @DELETE
  @Path("{reference: .+}")
  public Response forget(@Context UriInfo uri, @PathParam("reference") String reference) {
    Taint taint = new Query(uri, "taint").get("taint", Formats::taint);
    if (taint == null) {
      throw Query.refused("taint", "is required, as key:Effect");
    }
    Server.service().facts().forget(Query.reference(reference), taint);
    return Response.noContent().build();
  }
}
