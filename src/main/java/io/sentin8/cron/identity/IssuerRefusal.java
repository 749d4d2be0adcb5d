package io.sentin8.cron.identity;

import static java.util.Objects.requireNonNull;

import com.nimbusds.oauth2.sdk.ErrorObject;
import io.sentin8.cron.problem.InvalidValue;

/** The issuer has answered, and said no. Asking again will not help until someone changes a setting. */
public final class IssuerRefusal extends RuntimeException {
    private final boolean ofClient;

    /** The issuer's description is left out, since it may quote the request. A 401 is of the client, by any name. */
    IssuerRefusal(ErrorObject error) {
        this(
                "The issuer answered " + InvalidValue.quote(error.getCode()),
                error.getHTTPStatusCode() == 401 || error.getCode().matches("invalid_client|unauthorized_client"));
    }

    IssuerRefusal(String cause, boolean ofClient) {
        super(cause, null, false, false);
        this.ofClient = ofClient;
    }

    /** Whether it refuses the client as such, rather than one request. */
    boolean isOfClient() {
        return ofClient;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
