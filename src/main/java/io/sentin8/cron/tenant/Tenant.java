package io.sentin8.cron.tenant;

/** Permission to act in an environment, and the name that the audit journal gives for it. */
public record Tenant(Environment environment, String actor) {
    public static Tenant engine(Environment environment) {
        return new Tenant(environment, "sentin8-cron");
    }
}
