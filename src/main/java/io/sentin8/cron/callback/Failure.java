package io.sentin8.cron.callback;

/** Why an attempt failed. */
public enum Failure {
    UPSTREAM_STATUS("Error status"),
    TIMEOUT("Timed out"),
    CONNECT_FAILURE("Cannot connect"),
    TLS_FAILURE("TLS failed"),
    DECODE_FAILURE("Broken reply"),
    MISSING_TARGET_CONFIG("No target covers the URL"),
    MISSING_TOKEN_SOURCE("No bearer is configured"),
    TOKEN_FAILURE("The issuer refused a bearer"),
    ADDRESS_REFUSED("The address is not allowed"),
    LEASE_EXPIRED("No result came in time"),
    WORKER_FAILURE("The worker failed it"),
    /** The node gave the call up, as when it stops. That is not the owner's fault, and spends no retry. */
    ABANDONED("The node gave the call up");

    private final String description;

    Failure(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }
}
