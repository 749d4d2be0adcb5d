package io.sentin8.cron.tenant;

import io.sentin8.cron.db.Session;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** A transaction's view of one environment, on behalf of someone. */
public final class Tx extends Scope {
    private final Tenant tenant;

    public Tx(Session session, Tenant tenant, InstantSource clock) {
        super(session, Set.of(tenant.environment()), clock);
        this.tenant = tenant;
    }

    public Environment environment() {
        return tenant.environment();
    }

    public String actor() {
        return tenant.actor();
    }

    public RowKey key(UUID id) {
        return new RowKey(environment(), id);
    }

    public List<RowKey> keys(Collection<UUID> ids) {
        return ids.stream().map(this::key).toList();
    }
}
