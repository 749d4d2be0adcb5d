package io.sentin8.cron.testclock;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.firing.Engine;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Role;
import java.time.Instant;
import java.time.InstantSource;

/** One pass of the engine on request, at a later time if the node's clock stands still. */
public final class HandTick {
    private final Engine engine;
    private final InstantSource clock;
    private final Runnable upkeep;

    /** The upkeep is what timers would have done while the time passed. */
    public HandTick(Engine engine, InstantSource clock, Runnable upkeep) {
        this.engine = engine;
        this.clock = clock;
        this.upkeep = upkeep;
    }

    public JsonObject tick(Caller caller, Fields body) {
        caller.require(Role.PLATFORM);
        if (clock instanceof StandingClock standing) {
            move(standing, body);
        } else {
            body.forbid("now", "is taken only under 'local --clock'; this node runs on the database's clock");
            body.check();
        }
        Engine.Pass pass = engine.tickByHand();
        if (clock instanceof StandingClock) {
            upkeep.run();
        }
        return new JsonObject()
                .put("enqueued", pass.enqueued())
                .put("errors", pass.errors())
                .put("now", clock.instant());
    }

    private static synchronized void move(StandingClock clock, Fields body) {
        Instant now = requireNonNullElse(body.text("now", Formats::instant), clock.instant());
        if (now.isBefore(clock.instant())) {
            body.reject("now", "must not be before " + clock.instant() + ", where the clock stands");
        }
        body.check();
        clock.set(now);
    }
}
