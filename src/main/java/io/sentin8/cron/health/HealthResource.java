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
    NodeHealth nodeHealth;

    @Inject
    EnvironmentCounts environmentCounts;

    @GET
    public Response health() {
        NodeHealth.Report report = nodeHealth.report();
        JsonObject view = report.view();
        if (request.hasToken() && request.namesEnvironment() && report.databaseAnswers()) {
            view.putAll(environmentCounts.of(request.access()).view());
        }
        return Replies.json(report.isUp() ? 200 : 503, view).build();
    }
}
