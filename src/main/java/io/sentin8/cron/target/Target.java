package io.sentin8.cron.target;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.callback.CallbackUrl;
import io.sentin8.cron.json.Digest;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.tenant.Environment;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operator's word that URLs under a prefix may be called with the platform's bearer, and how hard. */
@Entity
@Table(schema = "cron", name = "target")
@IdClass(Target.Key.class)
public class Target {
    private static final int DEFAULT_CONCURRENCY = 64;
    private static final int MAX_CONCURRENCY = 10_000;
    private static final BigDecimal MIN_RATE = new BigDecimal("0.001");
    private static final BigDecimal MAX_RATE = new BigDecimal("1000000");

    /** Every index starts with the environment, so the statements of the persistence provider must name it. */
    public static final class Key implements Serializable {
        private String env = "";
        private String name = "";

        public Key() {}

        Key(Environment environment, String name) {
            this.env = environment.id();
            this.name = name;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && env.equals(that.env) && name.equals(that.name);
        }

        @Override
        public int hashCode() {
            return Objects.hash(env, name);
        }
    }

    @Id
    private String env;

    @Id
    private String name;

    @Column(name = "url_prefix")
    private String urlPrefix;

    private String address;
    private String audience;
    private @Nullable String scope;

    @Column(name = "max_concurrency")
    private int maxConcurrency;

    @Column(name = "rate_per_second")
    private @Nullable BigDecimal ratePerSecond;

    @Column(name = "hold_when_down")
    private boolean holdWhenDown;

    /** {@link CircuitBreaker} keeps it. */
    @Column(name = "down_since", insertable = false, updatable = false)
    private @Nullable Instant downSince;

    @Column(name = "created_at")
    private Instant createdAt;

    @Column(name = "updated_at")
    private Instant updatedAt;

    protected Target() {}

    Target(Environment environment, String name, Fields body, Instant now) {
        CallbackUrl prefix = body.required("url_prefix", CallbackUrl::base);
        String givenAudience = body.text("audience", Target::tokenText);
        scope = body.text("scope", Target::tokenText);
        maxConcurrency = body.integer("max_concurrency", 1, MAX_CONCURRENCY, DEFAULT_CONCURRENCY);
        ratePerSecond = body.decimal("rate_per_second", MIN_RATE, MAX_RATE);
        holdWhenDown = body.flag("hold_when_down");
        body.check();
        env = environment.id();
        this.name = name;
        urlPrefix = requireNonNull(prefix).toString();
        address = prefix.address();
        audience = requireNonNullElse(givenAudience, prefix.origin());
        createdAt = now;
        updatedAt = now;
    }

    private static String tokenText(String text) {
        if (!text.strip().matches("[ -~]{1,2048}")) {
            throw new InvalidValue("must be 1 to 2,048 characters of printable ASCII");
        }
        return text.strip();
    }

    /** A default audience follows the prefix, also when a client sends back the one that it has read. */
    void replaces(Target old) {
        createdAt = old.createdAt;
        if (audience.equals(old.audience) && audience.equals(old.origin())) {
            audience = origin();
        }
    }

    private String origin() {
        return CallbackUrl.base(urlPrefix).origin();
    }

    boolean sameAs(Target other) {
        return version().equals(other.version());
    }

    /** Changes with its definition, and not with how it has been answering. */
    public String version() {
        return Digest.of(definition());
    }

    public String name() {
        return name;
    }

    public String urlPrefix() {
        return urlPrefix;
    }

    public String audience() {
        return audience;
    }

    public @Nullable String scope() {
        return scope;
    }

    public int maxConcurrency() {
        return maxConcurrency;
    }

    public @Nullable BigDecimal ratePerSecond() {
        return ratePerSecond == null
                ? null
                : new BigDecimal(ratePerSecond.stripTrailingZeros().toPlainString());
    }

    public boolean holdsWhenDown() {
        return holdWhenDown;
    }

    public @Nullable Instant downSince() {
        return downSince;
    }

    String address() {
        return address;
    }

    /** All that a request sets. */
    public JsonObject definition() {
        return new JsonObject()
                .put("url_prefix", urlPrefix)
                .put("audience", audience)
                .put("scope", scope)
                .put("max_concurrency", maxConcurrency)
                .put("hold_when_down", holdWhenDown)
                .put("rate_per_second", ratePerSecond());
    }

    @JsonValue
    JsonObject view() {
        return new JsonObject()
                .put("name", name)
                .putAll(definition())
                .put(Environment.FIELD, env)
                .put("down_since", downSince)
                .put("created_at", createdAt)
                .put("updated_at", updatedAt);
    }
}
