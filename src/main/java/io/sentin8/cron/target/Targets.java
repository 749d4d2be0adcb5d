package io.sentin8.cron.target;

import io.sentin8.cron.callback.CallbackUrl;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.IfMatch;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Registers and removes targets. */
public final class Targets {
    private static final String LOCK = "select pg_advisory_xact_lock(hashtext(cron.env()), -1)";
    private static final String LOCK_SHARED = LOCK.replace("_lock(", "_lock_shared(");

    private static final String OWNER_OF_PREFIX =
            "select name from cron.target where env = cron.env() and address = ? and name <> ?";

    /** A schedule under a longer prefix uses that target instead. */
    private static final String USES = """
            address >= ? and address < ? || chr(127) and not exists (
                select from cron.target longer
                where longer.env = cron.env() and length(longer.address) > length(?) and starts_with(schedule.address, longer.address))""";

    private static final String A_USER =
            "select name from cron.schedule where env = cron.env() and status in ('active', 'paused') and " + USES
                    + " limit 1";

    private final Transactions transactions;

    public Targets(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Answers those of the URLs that a target covers, and keeps targets from being deleted until the transaction ends. */
    public static Set<CallbackUrl> holdCovered(Tx tx, Set<CallbackUrl> urls) {
        tx.sql().execute(LOCK_SHARED);
        return Route.find(
                        tx,
                        urls.stream()
                                .map(url -> new Route.Wanted(tx.environment(), url))
                                .collect(Collectors.toSet()))
                .keySet()
                .stream()
                .map(Route.Wanted::url)
                .collect(Collectors.toSet());
    }

    /** Narrows a query of schedules to those that use the target. */
    public static Sql usedBy(Tx tx, String name, Sql schedules) {
        return find(tx, name)
                .map(target -> schedules.where(USES, Collections.nCopies(3, target.address())))
                .orElseGet(() -> schedules.where("false", List.of()));
    }

    /** Each target's name by the normal form of its prefix. */
    public static NavigableMap<String, String> byAddress(Tx tx) {
        NavigableMap<String, String> names = new TreeMap<>();
        tx.sql()
                .query(
                        "select address, name from cron.target where env = cron.env()",
                        row -> Map.entry(row.text("address"), row.text("name")))
                .forEach(target -> names.put(target.getKey(), target.getValue()));
        return names;
    }

    public Saved<Target> put(Access access, String name, Fields body, @Nullable String ifMatch) {
        return save(access, name, body, old -> {
            if (ifMatch != null && old == null) {
                throw Problem.of(412, "The target has been deleted since it was read");
            }
            if (old != null) {
                IfMatch.require(ifMatch, "target", old.version());
            }
        });
    }

    /** Refuses a name that is taken. */
    public void create(Access access, String name, Fields body) {
        save(access, name, body, old -> {
            if (old != null) {
                throw Problem.conflict("name", "another target has this name");
            }
        });
    }

    /** The precondition is shown the target that has the name, if any. */
    private Saved<Target> save(Access access, String name, Fields body, Consumer<@Nullable Target> precondition) {
        Tenant tenant = access.as(Role.PLATFORM);
        boolean force = body.explicitFlag("force");
        return transactions.write(tenant, tx -> {
            Target target = new Target(tx.environment(), checked(name), body, tx.now());
            tx.sql().execute(LOCK);
            Target old = find(tx, name).orElse(null);
            precondition.accept(old);
            JsonObject before = old == null ? null : old.view();
            if (old != null && old.sameAs(target)) {
                return new Saved<>(old, false);
            }
            refuseTakenPrefix(tx, target);
            // Read before the merge, which overwrites the old entity.
            String left = old == null || old.address().equals(target.address()) ? null : old.address();
            if (old != null) {
                target.replaces(old);
            }
            tx.sql().write(entities -> entities.merge(target));
            if (left != null && !force) {
                Stranded.refuseAnyUnder(tx, left);
            }
            CircuitBreaker.forget(tx, name);

            Journal.record(
                    tx,
                    new AuditEntry(
                            old == null ? "target:created" : "target:updated", name, null, before, target.view()));
            return new Saved<>(target, old == null);
        });
    }

    private static void refuseTakenPrefix(Tx tx, Target target) {
        tx.sql()
                .first(OWNER_OF_PREFIX, row -> row.text("name"), target.address(), target.name())
                .ifPresent(owner -> {
                    throw Problem.conflict("url_prefix", "already belongs to the target " + owner);
                });
    }

    public Target get(Access access, String name) {
        return transactions.read(access.as(Role.READ), tx -> existing(tx, name));
    }

    /** Each target's name, by the normal form of its prefix. */
    public NavigableMap<String, String> names(Access access) {
        return transactions.read(access.as(Role.READ), Targets::byAddress);
    }

    public Page<Target> list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<String> paging = Paging.of(tenant.list("targets"), query, Formats::name);
        query.check();
        Sql targets = Sql.inEnvironment("select * from cron.target").where("name > ?", paging.after());
        return transactions.read(tenant, tx -> paging.entities(tx.sql(), Target.class, targets, "name", Target::name));
    }

    public void delete(Access access, String name, @Nullable String ifMatch) {
        transactions.run(access.as(Role.PLATFORM), tx -> {
            tx.sql().execute(LOCK);
            Target target = existing(tx, name);
            IfMatch.require(ifMatch, "target", target.version());
            String address = target.address();
            tx.sql()
                    .first(A_USER, row -> row.text("name"), address, address, address)
                    .ifPresent(user -> {
                        throw Problem.conflict(
                                "Schedules use this target, " + user + " among them; delete or move them first");
                    });
            tx.sql().write(entities -> entities.remove(target));
            Journal.record(tx, new AuditEntry("target:deleted", name, null, target.view(), null));
        });
    }

    private static Target existing(Tx tx, String name) {
        return find(tx, checked(name)).orElseThrow(() -> Problem.notFound("target"));
    }

    private static Optional<Target> find(Tx tx, String name) {
        return tx.sql().find(Target.class, new Target.Key(tx.environment(), name));
    }

    private static String checked(String name) {
        return Fields.parse("name", name, Formats::name);
    }
}
