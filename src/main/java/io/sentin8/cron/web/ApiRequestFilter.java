package io.sentin8.cron.web;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.ext.Provider;

/** Hands each request to {@link ApiRequest}. */
@Provider
@Dependent
@PreMatching
public class ApiRequestFilter implements ContainerRequestFilter {
    @Inject
    ApiRequest request;

    /** Every body and every reply is JSON, whatever the headers say: curl calls it a form unless told otherwise. */
    @Override
    public void filter(ContainerRequestContext context) {
        context.getHeaders().remove(HttpHeaders.CONTENT_TYPE);
        context.getHeaders().remove(HttpHeaders.ACCEPT);
        request.bind(context);
    }
}
