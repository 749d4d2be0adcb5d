package io.sentin8.cron.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.identity.OwnIssuer;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Publishes the node's own keys, where owners' JWT libraries look for them. */
@WebServlet({DiscoveryServlet.KEYS, "/.well-known/openid-configuration"})
public class DiscoveryServlet extends HttpServlet {
    static final String KEYS = "/.well-known/jwks.json";

    @Inject
    Optional<OwnIssuer> own;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (own.isEmpty()) {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
            return;
        }
        response.setContentType("application/json");
        response.setHeader("Cache-Control", "no-cache");
        response.getOutputStream()
                .write(
                        request.getServletPath().equals(KEYS)
                                ? own.get().publicJson().getBytes(UTF_8)
                                : Json.bytes(configuration(own.get().url())));
    }

    /** Nobody signs in here, but libraries insist on the last three. */
    private static JsonObject configuration(String issuer) {
        return new JsonObject()
                .put("issuer", issuer)
                .put("jwks_uri", issuer + KEYS)
                .put("id_token_signing_alg_values_supported", List.of("RS256"))
                .put("response_types_supported", List.of("id_token"))
                .put("subject_types_supported", List.of("public"));
    }
}
