package io.sentin8.cron.tenant;

import io.sentin8.cron.problem.Problem;

/** A caller, and the environment that the request named. A service gets at data only by stating the role it needs. */
public record Access(Caller caller, Environment environment) {
    public Tenant as(Role needed) {
        caller.require(needed);
        if (!caller.mayName(environment)) {
            throw Problem.forbidden("The token's envs claim does not list the environment " + environment);
        }
        return new Tenant(environment, caller.name());
    }
}
