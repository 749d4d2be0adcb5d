package io.sentin8.cron.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.identity.TokenVerifier;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Environment;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The request in hand, in the terms that services take. A resource method asks for one of its shapes, once. */
@RequestScoped
public class ApiRequest {
    private static final Pattern BEARER = Pattern.compile("(?i)\\s*bearer\\s+(\\S+)\\s*");

    @Inject
    TokenVerifier verifier;

    private @Nullable Caller caller;

    private @Nullable ContainerRequestContext context;
    private @Nullable RequestShare share;

    void bind(ContainerRequestContext context) {
        this.context = context;
    }

    public boolean hasToken() {
        return authorization() != null;
    }

    public Caller caller() {
        if (caller == null) {
            Matcher bearer = BEARER.matcher(requireNonNullElse(authorization(), ""));
            if (!bearer.matches()) {
                throw Problem.unauthenticated();
            }
            caller = verifier.verify(bearer.group(1));
        }
        return caller;
    }

    private @Nullable String authorization() {
        return requireNonNull(context).getHeaderString(HttpHeaders.AUTHORIZATION);
    }

    public boolean namesEnvironment() {
        return query().has(Environment.FIELD);
    }

    /** For a request whose fields are in the query. */
    public <T> T withQuery(BiFunction<Access, Fields, T> service) {
        Caller caller = caller();
        Fields query = query();
        return service.apply(new Access(caller, environment(query, Fields.ofBody(new byte[0]))), query);
    }

    /** For a request whose fields are in the body. */
    public <T> T withBody(BiFunction<Access, Fields, T> service) {
        Caller caller = caller();
        Fields query = query();
        Fields fields = body();
        Environment environment = environment(query, fields);
        query.check();
        return service.apply(new Access(caller, environment), fields);
    }

    /** For a request that takes each of its fields in the query or in the body. */
    public <T> T withEither(BiFunction<Access, Fields, T> service) {
        Caller caller = caller();
        Fields query = query();
        Fields fields = body();
        Environment environment = environment(query, fields);
        return service.apply(new Access(caller, environment), query.and(fields));
    }

    /** For a request that has no fields but its environment. */
    public Access access() {
        return withBody((access, fields) -> {
            fields.check();
            return access;
        });
    }

    /** For a request that concerns no tenant. Clients that add an environment to every call may do so here too. */
    public <T> T withoutEnvironment(BiFunction<Caller, Fields, T> service) {
        Caller caller = caller();
        Fields query = query();
        Fields fields = body();
        Stream.of(query, fields).forEach(part -> part.text(Environment.FIELD, Environment::new));
        query.check();
        return service.apply(caller, fields);
    }

    /** Where a client can read what it has just made. */
    public String location(String path, Environment environment) {
        return requireNonNull(context).getUriInfo().getBaseUri().getRawPath() + path + "?" + Environment.FIELD + "="
                + environment;
    }

    public static UUID id(String pathPart) {
        return Fields.parse("id", pathPart, Formats::id);
    }

    private static Environment environment(Fields query, Fields body) {
        Environment inQuery = query.text(Environment.FIELD, Environment::new);
        Environment inBody = body.text(Environment.FIELD, Environment::new);
        query.refuseIfInvalid();
        body.refuseIfInvalid();
        if (inQuery != null && inBody != null && !inQuery.equals(inBody)) {
            throw Problem.invalid(Environment.FIELD, "is " + inQuery + " in the query but " + inBody + " in the body");
        }
        return Optional.ofNullable(inQuery == null ? inBody : inQuery)
                .orElseThrow(() -> Problem.invalid(Environment.FIELD, "is required, in the query or in the body"));
    }

    private Fields query() {
        return Fields.ofQuery(requireNonNull(context).getUriInfo().getQueryParameters());
    }

    private Fields body() {
        ContainerRequestContext request = requireNonNull(context);
        Supplier<byte[]> read = () -> RequestBody.read(request.getEntityStream(), request.getLength(), share());
        boolean hasBody = request.getLength() > 0 || request.getHeaderString("Transfer-Encoding") != null;
        return Fields.ofBody(hasBody ? share().onReadingThread(read) : read.get());
    }

    /** An environment in the body is not known in time, so such a request counts against its caller. */
    RequestShare share() {
        if (share == null) {
            Caller caller = caller();
            Environment named = query().text(Environment.FIELD, Environment::new);
            share = new RequestShare(named != null && caller.mayName(named) ? named : caller);
        }
        return share;
    }

    @PreDestroy
    void end() {
        Optional.ofNullable(share).ifPresent(RequestShare::release);
    }
}
