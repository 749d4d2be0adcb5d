package io.sentin8.cron.tenant;

/** Permission to act in an environment, and the name that the audit journal gives for it. */
public record Tenant(Environment environment, String actor) {
    /** The name of one of this environment's lists, for its cursors. */
    public String list(String kind) {
        return environment + "/" + kind;
    }

    public static Tenant engine(Environment environment) {
        return new Tenant(environment, "sentin8-cron");
    }
}
