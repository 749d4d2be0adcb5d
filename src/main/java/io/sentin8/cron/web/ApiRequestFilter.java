package io.sentin8.cron.web;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.ext.Provider;

/** Hands each request to {@link ApiRequest}, and counts a large reply against its share. */
@Provider
@Dependent
@PreMatching
public class ApiRequestFilter implements ContainerRequestFilter, ContainerResponseFilter {
    @Inject
    ApiRequest request;

    /** Every body and every reply is JSON, whatever the headers say: curl calls it a form unless told otherwise. */
    @Override
    public void filter(ContainerRequestContext context) {
        context.getHeaders().remove(HttpHeaders.CONTENT_TYPE);
        context.getHeaders().remove(HttpHeaders.ACCEPT);
        request.bind(context);
    }

    @Override
    public void filter(ContainerRequestContext context, ContainerResponseContext response) {
        if (response.getStatus() < 300
                && response.getEntity() instanceof byte[] reply
                && reply.length > RequestShare.FREE_BYTES) {
            request.share().holdReply(reply.length, context.getMethod().equals(HttpMethod.GET));
        }
    }
}
