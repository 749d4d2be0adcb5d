package io.sentin8.cron.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.settings.KafkaSettings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;

/** A Kafka topic that takes events in the order in which they are given, or takes no later ones. */
final class Topic implements AutoCloseable {
    private static final List<org.apache.kafka.common.header.Header> STRUCTURED =
            List.of(new RecordHeader("content-type", "application/cloudevents+json; charset=UTF-8".getBytes(UTF_8)));

    @SuppressWarnings("ArrayRecordComponent") // the producer takes bytes
    record Message(String key, byte[] cloudEvent) {}

    private final String name;
    private final KafkaProducer<String, byte[]> producer;

    Topic(KafkaSettings settings) {
        name = settings.topic();
        producer = new KafkaProducer<>(settings.producer());
    }

    /** Completes when the broker has all of them. After a failure the topic is closed. */
    @SuppressWarnings("FutureReturnValueIgnored") // the callback gets each result
    CompletableFuture<Void> send(List<Message> messages) {
        CompletableFuture<Void> taken = new CompletableFuture<>();
        AtomicInteger left = new AtomicInteger(messages.size() + 1);
        Runnable countDown = () -> {
            if (left.decrementAndGet() == 0) {
                taken.complete(null);
            }
        };
        for (int index = 0; index < messages.size() && !taken.isDone(); index++) {
            Message message = messages.get(index);
            try {
                producer.send(
                        new ProducerRecord<>(name, null, message.key(), message.cloudEvent(), STRUCTURED),
                        (where, failure) -> {
                            if (failure == null) {
                                countDown.run();
                            } else if (taken.completeExceptionally(failure)) {
                                close(); // at once, or the messages behind it would overtake it
                            }
                        });
            } catch (RuntimeException closedOrBroken) {
                taken.completeExceptionally(closedOrBroken);
            }
        }
        countDown.run();
        return taken;
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
