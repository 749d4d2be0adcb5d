package io.sentin8.cron.web;

import java.lang.reflect.Method;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;

/**
 * Under a context root, Payara serves the document at its own {@code /openapi} too. This removes the member
 * {@code endpoints}, which it adds and which OpenAPI does not allow.
 */
public class OpenApiFilter implements OASFilter {
    @Override
    public void filterOpenAPI(OpenAPI document) {
        try {
            for (Method method : document.getClass().getMethods()) {
                if (method.getName().equals("setEndpoints")) {
                    method.invoke(document, new TreeMap<>());
                }
            }
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(
                    "Cannot remove the server's 'endpoints' from the OpenAPI document", failure);
        }
    }
}
