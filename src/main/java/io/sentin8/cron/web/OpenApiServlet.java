package io.sentin8.cron.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.json.Json;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * Serves the OpenAPI document as it is written: YAML, or JSON on request. Each server's MicroProfile OpenAPI would pass
 * it through a model of its own, which adds members that are not allowed or loses {@code nullable}.
 */
@WebServlet("/openapi")
public class OpenApiServlet extends HttpServlet {
    private byte[] yaml = {};
    private byte[] json = {};

    @Override
    public void init() {
        String root = getServletContext().getContextPath();
        try (InputStream file = getServletContext().getResourceAsStream("/WEB-INF/classes/META-INF/openapi.yaml")) {
            String text = new String(requireNonNull(file).readAllBytes(), UTF_8)
                    .replace("- url: /\n", "- url: " + (root.isEmpty() ? "/" : root) + "\n");
            yaml = text.getBytes(UTF_8);
            json = Json.bytes(new Load(LoadSettings.builder().build()).loadFromString(text));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String format = request.getParameter("format");
        boolean asJson = format == null
                ? requireNonNullElse(request.getHeader("Accept"), "").contains("application/json")
                : format.equalsIgnoreCase("json");
        response.setContentType(asJson ? "application/json" : "text/plain;charset=UTF-8");
        response.setHeader("Vary", "Accept");
        response.getOutputStream().write(asJson ? json : yaml);
    }
}
