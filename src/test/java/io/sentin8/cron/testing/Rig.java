package io.sentin8.cron.testing;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.feed.Feed;
import io.sentin8.cron.firing.Engine;
import io.sentin8.cron.job.History;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.lifecycle.Lifecycle;
import io.sentin8.cron.lifecycle.Registration;
import io.sentin8.cron.lifecycle.Runs;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Grant;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.testclock.StandingClock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tools.jackson.databind.JsonNode;

/**
 * The services and the engine on an empty database, without an application server. Time stands still until the test
 * moves it, from 10:00:30 on a day in the far future, and nothing fires until the test ticks.
 */
public final class Rig implements BeforeEachCallback, AfterEachCallback {
    public static final String EVERY_MINUTE = "'cron_expression': '* * * * *'";
    public static final Caller OPERATOR =
            new Caller("operator", Set.of(new Grant(Role.PLATFORM, null), new Grant(Role.WORKER, null)));

    public final Access access = new Access(OPERATOR, new Environment("prod"));
    public final Owner owner = new Owner();

    private final Deque<Node> nodes = new ArrayDeque<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger names = new AtomicInteger();
    private final StandingClock clock = new StandingClock(time("10:00:30"));

    public static Instant time(String clock) {
        return Instant.parse("2100-01-04T" + clock + "Z");
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        TestDatabase.execute(Stream.concat(
                        TestDatabase.tenantTables().stream(),
                        Stream.of("cron.oauth_client", "cron.leader_lease", "cron.zone_data"))
                .map(table -> "delete from " + table + ";")
                .collect(Collectors.joining()));
        addNode(Map.of());
        target(access, "owner", "'url_prefix': '" + owner.url() + "'");
    }

    @Override
    public void afterEach(ExtensionContext context) {
        owner.close();
        stopNodes();
        threads.shutdownNow();
    }

    public void stopNodes() {
        nodes.forEach(Node::close);
        nodes.clear();
    }

    public Node addNode(Map<String, String> overrides) {
        Map<String, String> settings = TestDatabase.settings();
        settings.put("CRON_SHUTDOWN_MS", "0");
        settings.putAll(overrides);
        nodes.add(new Node(Settings.from(new SettingSource(settings::get)), clock));
        return nodes.getLast();
    }

    /** Lets the first node tick by itself. */
    public void startTicker() {
        nodes.getFirst().engine().keepRunning(threads);
    }

    public Node node() {
        return nodes.getFirst();
    }

    public Transactions transactions() {
        return nodes.getFirst().transactions();
    }

    public void setTime(String clock) {
        setTime(time(clock));
    }

    public void setTime(Instant instant) {
        clock.set(instant);
    }

    public Engine.Pass tick() {
        return tick(nodes.getFirst());
    }

    public static Engine.Pass tick(Node node) {
        return node.engine().tickByHand();
    }

    public Engine.Pass tickAt(String clock) {
        setTime(clock);
        return tick();
    }

    /** Ticks a node of its own, which then waits for a call that the owner holds until the test answers it. */
    public HeldCall holdCallAt(String clock) {
        Node node = addNode(Map.of());
        int before = owner.calls().size();
        CompletableFuture<Integer> answer = owner.hangs();
        setTime(clock);
        CompletableFuture<Engine.Pass> pass = CompletableFuture.supplyAsync(() -> tick(node), threads);
        owner.awaitCalls(before + 1);
        owner.answers(200, "");
        return new HeldCall(node, answer, pass);
    }

    /** A call under way. */
    public record HeldCall(Node node, CompletableFuture<Integer> answer, CompletableFuture<Engine.Pass> pass) {
        /** Returns once the result is recorded. */
        public void finish(int status) {
            answer.complete(status);
            pass.join();
        }
    }

    public void target(Access where, String name, String members) {
        new Targets(transactions()).put(where, name, body("{" + members + "}"), null);
    }

    /** A definition with these members, which gets a name and a URL unless it has them. */
    public String definition(String members) {
        return "{" + (members.contains("'name'") ? "" : "'name': 'schedule-" + names.incrementAndGet() + "', ")
                + (members.contains("'target_config'") ? "" : "'target_config': {'base_url': '" + owner.url() + "'}, ")
                + members + "}";
    }

    public UUID create(String members) {
        return new Registration(transactions())
                .create(access, body(definition(members)))
                .value()
                .id();
    }

    public void createMany(Access where, int count, String members) {
        String all = Stream.generate(() -> definition(members)).limit(count).collect(Collectors.joining(","));
        new Registration(transactions()).createAll(where, body("{'schedules': [" + all + "]}"));
    }

    public JsonNode patch(UUID id, String members) {
        return shown(new Lifecycle(transactions()).patch(access, id, body("{" + members + "}"), null));
    }

    public void delete(UUID id) {
        new Lifecycle(transactions()).delete(access, id, null);
    }

    public JsonNode run(UUID id) {
        return shown(new Runs(transactions()).runNow(access, id, null, null));
    }

    public JsonNode schedule(UUID id) {
        return shown(new Catalogue(transactions()).get(access, id));
    }

    /** Oldest first. */
    public List<JsonNode> jobs(String... filters) {
        List<JsonNode> jobs = everyPage(new History(transactions())::list, filters);
        Collections.reverse(jobs);
        return jobs;
    }

    /** One line for each job or skip, oldest first: its slot's time of day, its status and any reason. */
    public List<String> history() {
        return each(jobs(), "scheduled_for", "status", "reason").stream()
                .map(line -> line.substring("2100-01-04T".length())
                        .replace("Z ", " ")
                        .replace(" null", ""))
                .toList();
    }

    public List<JsonNode> deadLetters() {
        return everyPage(new DeadLetters(transactions())::list);
    }

    public List<JsonNode> events() {
        return everyPage(new Feed(transactions())::read);
    }

    private List<JsonNode> everyPage(BiFunction<Access, Fields, Page<?>> list, String... filters) {
        List<JsonNode> all = new ArrayList<>();
        for (Page<?> page = list.apply(access, query(filters)); !page.items().isEmpty(); ) {
            all.addAll(items(shown(page)));
            if (page.nextCursor() == null) {
                break;
            }
            page = list.apply(
                    access,
                    query(Stream.concat(Stream.of(filters), Stream.of("cursor=" + page.nextCursor()))
                            .toArray(String[]::new)));
        }
        return all;
    }

    public List<String> eventTypes() {
        return each(events(), "type").stream()
                .map(type -> type.replace("sentin8:cron:", ""))
                .toList();
    }

    /** Expects a refusal, and answers its status and detail. */
    public static String refusal(Runnable request) {
        Problem problem = assertThrows(Problem.class, request::run);
        return problem.status() + " " + problem.getMessage();
    }
}
