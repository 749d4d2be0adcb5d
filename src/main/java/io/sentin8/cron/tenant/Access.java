package io.sentin8.cron.tenant;

import io.sentin8.cron.problem.Problem;

/** A caller, and the environment that the request named. A service gets at data only by stating the role it needs. */
public record Access(Caller caller, Environment environment) {
    public Tenant as(Role needed) {
        if (!caller.has(needed, environment)) {
            throw Problem.forbidden("This needs the role " + needed.claim() + " in the environment " + environment
                    + ", such as by the grant " + new Grant(needed, needed == Role.PLATFORM ? null : environment));
        }
        return new Tenant(environment, caller.name());
    }
}
