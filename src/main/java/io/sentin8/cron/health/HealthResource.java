package io.sentin8.cron.health;

import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("health")
@RequestScoped
public class HealthResource {
    @Inject
    ApiRequest request;

    @Inject
    Vitals vitals;

    @Inject
    Census census;

    @GET
    public Response health() {
        Vitals.Report report = vitals.report();
        JsonObject view = report.view();
        if (request.hasToken() && request.namesEnvironment() && report.databaseAnswers()) {
            view.putAll(census.of(request.access()));
        }
        return Replies.json(report.isUp() ? 200 : 503, view).build();
    }
}
