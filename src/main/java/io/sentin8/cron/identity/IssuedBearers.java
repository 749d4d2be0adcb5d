package io.sentin8.cron.identity;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;
import org.jspecify.annotations.Nullable;

/** Keeps a bearer for each audience in use, and fetches the next in the background, one request at a time for each. */
public final class IssuedBearers implements BearerSource {
    /** So long after its last use a bearer is kept fresh, which spares a daily schedule the wait. */
    private static final long KEPT_NANOS = TimeUnit.HOURS.toNanos(25);

    private static final long LONGEST_MARGIN_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** An owner that rejects every bearer must not flood the issuer. */
    private static final long REPLACEMENT_GAP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final Bearer AWAITED = new Bearer.Awaited();

    /** One audience. Its times are on the scale of {@link System#nanoTime()}. */
    private static final class Slot {
        Bearer bearer = AWAITED;
        long usableUntil = System.nanoTime();
        long fetchAt = usableUntil;
        long replaceAt = usableUntil;
        long lastUse = usableUntil;

        @Nullable
        CompletableFuture<Bearer> fetch;

        Bearer current() {
            return usableUntil - System.nanoTime() > 0 ? bearer : AWAITED;
        }
    }

    private final BearerIssuer service;
    private final Map<Audience, Slot> slots = new HashMap<>();
    private final ScheduledThreadPoolExecutor threads = new ScheduledThreadPoolExecutor(
            4, new DefaultThreadFactory("cron-bearers", true), new ThreadPoolExecutor.DiscardPolicy());
    private Object generation;
    private volatile Runnable listener = () -> {};

    @SuppressWarnings("FutureReturnValueIgnored") // runs until the threads are shut down
    IssuedBearers(BearerIssuer service) {
        this.service = service;
        generation = service.generation();
        threads.execute(this::prepare);
        threads.scheduleWithFixedDelay(this::keepFresh, 1, 1, TimeUnit.SECONDS);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void prepare() {
        if (!service.prepare()) {
            threads.schedule(this::prepare, 2, TimeUnit.SECONDS);
        }
    }

    @Override
    public synchronized Bearer bearerFor(Audience audience) {
        Slot slot = slots.computeIfAbsent(audience, first -> new Slot());
        slot.lastUse = System.nanoTime();
        fetchIfDue(audience, slot);
        return slot.current();
    }

    @Override
    public synchronized Optional<CompletableFuture<Bearer>> replace(Audience audience, Bearer.Token rejected) {
        Slot slot = slots.computeIfAbsent(audience, first -> new Slot());
        if (slot.current() instanceof Bearer.Token newer && !newer.equals(rejected)) {
            return Optional.of(CompletableFuture.completedFuture(newer));
        }
        // Other calls go on with the old bearer meanwhile, since the fault may lie with this one's owner or path.
        if (slot.fetch == null) {
            long wait = Math.max(0, slot.replaceAt - System.nanoTime());
            slot.replaceAt = System.nanoTime() + wait + REPLACEMENT_GAP_NANOS;
            fetch(audience, slot, wait, rejected);
        }
        return Optional.of(requireNonNull(slot.fetch).copy());
    }

    private void keepFresh() {
        keepFresh(service.generation());
    }

    private synchronized void keepFresh(Object present) {
        if (!present.equals(generation)) {
            generation = present;
            slots.values().forEach(slot -> slot.fetchAt = System.nanoTime());
        }
        slots.values()
                .removeIf(slot -> slot.fetch == null
                        && (slot.bearer instanceof Bearer.Refused
                                ? slot.current() instanceof Bearer.Awaited
                                : System.nanoTime() - slot.lastUse > KEPT_NANOS));
        slots.forEach((audience, slot) -> {
            if (!(slot.bearer instanceof Bearer.Refused)) {
                fetchIfDue(audience, slot);
            }
        });
    }

    private void fetchIfDue(Audience audience, Slot slot) {
        if (System.nanoTime() - slot.fetchAt >= 0) {
            fetch(audience, slot, 0, null);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the slot's future gets the result
    private void fetch(Audience audience, Slot slot, long waitNanos, Bearer.@Nullable Token rejected) {
        if (slot.fetch == null) {
            CompletableFuture<Bearer> fetch = new CompletableFuture<>();
            slot.fetch = fetch;
            threads.schedule(
                    () -> {
                        long asked = System.nanoTime();
                        BearerIssuer.Answer answer = service.fetch(audience, rejected);
                        keep(slot, answer, asked);
                        fetch.complete(answer.bearer());
                        listener.run();
                    },
                    waitNanos,
                    TimeUnit.NANOSECONDS);
        }
    }

    /** A token's life counts from the request. One that is still good outlasts a failed attempt to refresh it. */
    private synchronized void keep(Slot slot, BearerIssuer.Answer answer, long asked) {
        long life = answer.life().toNanos();
        slot.fetch = null;
        if (answer.bearer() instanceof Bearer.Token) {
            slot.bearer = answer.bearer();
            slot.usableUntil = asked + life - Math.min(life / 10, LONGEST_MARGIN_NANOS);
            slot.fetchAt = asked + life / 4 * 3;
        } else {
            slot.fetchAt = System.nanoTime() + life;
            if (!(slot.current() instanceof Bearer.Token)) {
                slot.bearer = answer.bearer();
                slot.usableUntil = slot.fetchAt;
            }
        }
    }

    @Override
    public synchronized boolean isFetching() {
        return slots.values().stream().anyMatch(slot -> slot.fetch != null && slot.current() instanceof Bearer.Awaited);
    }

    @Override
    public void onArrival(Runnable listener) {
        this.listener = listener;
    }

    @Override
    public Status status() {
        return service.status();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
