package io.sentin8.cron.callback;

/** Why an attempt failed. */
public enum Failure {
    UPSTREAM_STATUS,
    TIMEOUT,
    CONNECT_FAILURE,
    TLS_FAILURE,
    DECODE_FAILURE,
    MISSING_TARGET_CONFIG,
    MISSING_TOKEN_SOURCE,
    TOKEN_FAILURE,
    ADDRESS_REFUSED,
    LEASE_EXPIRED,
    WORKER_FAILURE,
    /** The node gave the call up, as when it stops. That is not the owner's fault, and spends no retry. */
    ABANDONED
}
