package io.sentin8.cron.boot;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.db.DatabaseClock;
import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.feed.Feed;
import io.sentin8.cron.fleet.Apply;
import io.sentin8.cron.fleet.Backfill;
import io.sentin8.cron.fleet.BulkPause;
import io.sentin8.cron.fleet.Explain;
import io.sentin8.cron.health.EnvironmentCounts;
import io.sentin8.cron.health.NodeHealth;
import io.sentin8.cron.identity.OwnIssuer;
import io.sentin8.cron.identity.SingleSignOn;
import io.sentin8.cron.identity.TokenVerifier;
import io.sentin8.cron.insight.Activity;
import io.sentin8.cron.insight.Environments;
import io.sentin8.cron.insight.Forecast;
import io.sentin8.cron.insight.Trouble;
import io.sentin8.cron.job.History;
import io.sentin8.cron.lifecycle.Lifecycle;
import io.sentin8.cron.lifecycle.Preview;
import io.sentin8.cron.lifecycle.Registration;
import io.sentin8.cron.lifecycle.Runs;
import io.sentin8.cron.metrics.Metrics;
import io.sentin8.cron.queue.Queues;
import io.sentin8.cron.queue.WaitingWorkers;
import io.sentin8.cron.queue.WorkerResults;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.testclock.HandTick;
import io.sentin8.cron.testclock.StandingClock;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;

/** Offers the node's services for injection. They are plain classes that know nothing of the container. */
@Dependent
public class Services {

    /** Refuses to start, and so fails the deployment, on a bad setting, schema or database role. */
    @Produces
    @Singleton
    Node node() {
        Config config = ConfigProvider.getConfig();
        Settings settings = Settings.from(new SettingSource(
                name -> config.getOptionalValue(name.toLowerCase(Locale.ROOT).replace('_', '.'), String.class)
                        .orElse(null)));
        SchemaCheck.run(settings.database());
        Instant standing = settings.standingClock();
        Node node = new Node(settings, standing == null ? new DatabaseClock() : new StandingClock(standing));
        node.synchroniseClock();
        return node;
    }

    @Produces
    @Singleton
    HandTick handTick(Node node) {
        return new HandTick(node.engine(), node.clock(), node::removeExpired);
    }

    @Produces
    @Singleton
    WaitingWorkers waitingWorkers(Node node) {
        return node.waitingWorkers();
    }

    @Produces
    @Singleton
    WorkerResults results(Node node) {
        return new WorkerResults(node.transactions());
    }

    @Produces
    @Singleton
    Queues queues(Node node) {
        return new Queues(node.transactions());
    }

    @Produces
    @Singleton
    Targets targets(Node node) {
        return new Targets(node.transactions());
    }

    @Produces
    @Singleton
    Registration registration(Node node) {
        return new Registration(node.transactions());
    }

    @Produces
    @Singleton
    Catalogue catalogue(Node node) {
        return new Catalogue(node.transactions());
    }

    @Produces
    @Singleton
    Lifecycle lifecycle(Node node) {
        return new Lifecycle(node.transactions());
    }

    @Produces
    @Singleton
    Runs runs(Node node) {
        return new Runs(node.transactions());
    }

    @Produces
    @Singleton
    Preview preview(Node node) {
        return new Preview(node.clock());
    }

    @Produces
    @Singleton
    History history(Node node) {
        return new History(node.transactions());
    }

    @Produces
    @Singleton
    DeadLetters deadLetters(Node node) {
        return new DeadLetters(node.transactions());
    }

    @Produces
    @Singleton
    LetterTasks letterTasks(Node node) {
        return new LetterTasks(node.transactions(), node.letterTasks()::wake);
    }

    @Produces
    @Singleton
    Apply apply(Node node) {
        return new Apply(node.transactions());
    }

    @Produces
    @Singleton
    BulkPause bulkPause(Node node) {
        return new BulkPause(node.transactions());
    }

    @Produces
    @Singleton
    Explain explain(Node node) {
        return new Explain(node.transactions());
    }

    @Produces
    @Singleton
    Backfill backfill(Node node) {
        return new Backfill(node.transactions());
    }

    @Produces
    @Singleton
    Forecast forecast(Node node) {
        return new Forecast(node.transactions(), node.clock());
    }

    @Produces
    @Singleton
    Feed feed(Node node) {
        return new Feed(node.transactions());
    }

    @Produces
    @Singleton
    Journal journal(Node node) {
        return new Journal(node.transactions());
    }

    @Produces
    @Singleton
    InstantSource clock(Node node) {
        return node.clock();
    }

    @Produces
    @Singleton
    TokenVerifier verifier(Node node) {
        return node.identity().verifier();
    }

    @Produces
    @Singleton
    Optional<OwnIssuer> ownIssuer(Node node) {
        return node.identity().own();
    }

    @Produces
    @Singleton
    Optional<SingleSignOn> singleSignOn(Node node, TokenVerifier verifier) {
        Settings settings = node.settings();
        return Optional.ofNullable(settings.signIn()).map(signIn -> new SingleSignOn(signIn, settings.tls(), verifier));
    }

    @Produces
    @Singleton
    Metrics metrics(Node node) {
        return node.metrics();
    }

    @Produces
    @Singleton
    Activity activity(Node node) {
        return node.activity();
    }

    @Produces
    @Singleton
    Trouble trouble(Node node) {
        return new Trouble(node.transactions());
    }

    @Produces
    @Singleton
    Environments environments(Node node) {
        return new Environments(node.requestDatabase());
    }

    @Produces
    @Singleton
    NodeHealth nodeHealth(Node node) {
        return node.nodeHealth();
    }

    @Produces
    @Singleton
    EnvironmentCounts environmentCounts(Node node) {
        return new EnvironmentCounts(node.transactions());
    }
}
