package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.text.ParseException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A service that owns schedules: it verifies each callback's bearer, and does the work once for each key. */
public final class OwningService {
    private final Predicate<String> trusted;

    /** A real service keeps these in its database, and writes each in the transaction that does the work. */
    private final Set<String> done = ConcurrentHashMap.newKeySet();

    private final Set<String> underWay = ConcurrentHashMap.newKeySet();

    private OwningService(Predicate<String> trusted) {
        this.trusted = trusted;
    }

    public static void main(String[] arguments) throws IOException {
        OwningService service = new OwningService(System.getenv("ISSUER") == null ? developmentToken() : issuedForUs());
        InetSocketAddress address =
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(setting("PORT")));
        HttpServer server = HttpServer.create(address, 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/schedules/run", call -> {
            try (call) {
                call.sendResponseHeaders(service.answer(call), -1);
            }
        });
        server.start();
        System.out.println("Listening on port " + address.getPort());
    }

    private int answer(HttpExchange call) throws IOException {
        String authorization = String.valueOf(call.getRequestHeaders().getFirst("Authorization"));
        if (!authorization.startsWith("Bearer ") || !trusted.test(authorization.substring("Bearer ".length()))) {
            return 401;
        }
        JsonNode job = JsonMapper.shared().readTree(call.getRequestBody());
        String key = job.required("idempotency_key").asString();
        if (!underWay.add(key)) {
            return 409; // an earlier attempt timed out and is still at work, so let the scheduler come back
        }
        try {
            if (!done.contains(key)) {
                work(job);
                done.add(key); // only after success, or a retry would be dropped
            }
            return 204;
        } finally {
            underWay.remove(key);
        }
    }

    private static void work(JsonNode job) {
        System.out.println("Ran " + job.path("schedule_name").asString() + " for "
                + job.path("scheduled_for").asString());
    }

    /** Checks the signature by the issuer's keys, the expiry, and that the token was issued for this service. */
    private static Predicate<String> issuedForUs() throws IOException {
        DefaultJWTProcessor<SecurityContext> verifier = new DefaultJWTProcessor<>();
        verifier.setJWSKeySelector(new JWSVerificationKeySelector<>(
                JWSAlgorithm.RS256,
                JWKSourceBuilder.create(URI.create(setting("JWKS_URL")).toURL()).build()));
        verifier.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                setting("AUDIENCE"),
                new JWTClaimsSet.Builder().issuer(setting("ISSUER")).build(),
                Set.of("exp")));
        return bearer -> {
            try {
                return verifier.process(bearer, null) != null;
            } catch (ParseException | BadJOSEException | JOSEException refused) {
                return false;
            }
        };
    }

    private static Predicate<String> developmentToken() {
        byte[] expected = setting("CRON_DEV_CALLBACK_TOKEN").getBytes(UTF_8);
        return bearer -> MessageDigest.isEqual(expected, bearer.getBytes(UTF_8));
    }

    private static String setting(String name) {
        return Objects.requireNonNull(System.getenv(name), "Set " + name);
    }
}
