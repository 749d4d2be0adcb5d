package io.sentin8.cron.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.model.SimpleRequest;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.atlassian.oai.validator.report.LevelResolver;
import com.atlassian.oai.validator.report.SimpleValidationReportFormat;
import com.atlassian.oai.validator.report.ValidationReport;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.Paths;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Holds what a node really sends against the OpenAPI document. A member that the document lacks is a fault too. */
public final class OpenApi {
    private static final String FILE = "src/main/resources/META-INF/openapi.yaml";

    private static final OpenAPI DOCUMENT = document();
    private static final OpenApiInteractionValidator REPLIES = validator(DOCUMENT);

    private OpenApi() {}

    private static OpenAPI document() {
        ParseOptions options = new ParseOptions();
        options.setResolve(true);
        options.setResolveFully(true);
        options.setResolveCombinators(true);
        options.setExplicitObjectSchema(false); // a payload has no type, and may be any JSON
        return new OpenAPIV3Parser().read(FILE, null, options);
    }

    /** Tests call routes that do not exist on purpose; {@code ApiIT} holds that those which do are described. */
    private static OpenApiInteractionValidator validator(OpenAPI document) {
        return OpenApiInteractionValidator.createFor(document)
                .withLevelResolver(LevelResolver.create()
                        .withLevel("validation.request.path.missing", ValidationReport.Level.IGNORE)
                        .withLevel("validation.request.operation.notAllowed", ValidationReport.Level.IGNORE)
                        .build())
                .build();
    }

    /** The names of the parameters of a call, such as {@code GET /v1/jobs}. */
    public static List<String> parameters(String call) {
        String[] parts = call.split(" ", 2);
        return DOCUMENT
                .getPaths()
                .get(parts[1])
                .readOperationsMap()
                .get(PathItem.HttpMethod.valueOf(parts[0]))
                .getParameters()
                .stream()
                .map(Parameter::getName)
                .toList();
    }

    public static void checkServed(String text) throws IOException {
        SwaggerParseResult served = new OpenAPIV3Parser().readContents(text);
        OpenAPI written = new OpenAPIV3Parser()
                .readContents(Files.readString(Path.of(FILE)))
                .getOpenAPI();

        assertThat(served.getMessages()).isEmpty();
        assertThat(served.getOpenAPI()).isEqualTo(written);
    }

    static void check(HttpResponse<String> reply) {
        SimpleResponse.Builder response =
                SimpleResponse.Builder.status(reply.statusCode()).withBody(reply.body());
        reply.headers().map().forEach(response::withHeader);
        Request.Method method = Request.Method.valueOf(reply.request().method());
        require(
                REPLIES.validateResponse(
                        reply.uri().getRawPath().replaceFirst(".*?/v1/", "/v1/"), method, response.build()),
                reply + " " + reply.body());
    }

    public static void check(Owner.Call call) {
        OpenAPI document = document();
        SimpleRequest.Builder request = SimpleRequest.Builder.post("/owner").withBody(call.body());
        call.headers().forEach(request::withHeader);
        require(
                validator(document.paths(new Paths().addPathItem("/owner", callback(document))))
                        .validateRequest(request.build()),
                call.body());
    }

    private static PathItem callback(OpenAPI document) {
        return document.getPaths()
                .get("/v1/schedules")
                .getPost()
                .getCallbacks()
                .get("run")
                .values()
                .iterator()
                .next();
    }

    private static void require(ValidationReport report, String message) {
        assertThat(report.hasErrors())
                .withFailMessage(() -> "The OpenAPI document does not allow " + message + "\n"
                        + SimpleValidationReportFormat.getInstance().apply(report))
                .isFalse();
    }
}
