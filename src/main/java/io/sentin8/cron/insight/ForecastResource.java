package io.sentin8.cron.insight;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("forecast")
@RequestScoped
public class ForecastResource {
    @Inject
    ApiRequest request;

    @Inject
    Forecast forecast;

    @GET
    public Response forecast() {
        return Replies.ok(request.withQuery(forecast::of));
    }
}
