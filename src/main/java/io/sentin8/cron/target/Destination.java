package io.sentin8.cron.target;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.sentin8.cron.callback.CallbackUrl;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.InvalidValue;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A schedule's {@code target_config}: where its jobs are delivered. */
public sealed interface Destination {
    static @Nullable Destination from(Fields config) {
        boolean emptyQueue = config.names().contains("queue") && !config.names().contains("base_url");
        return config.has("queue") || config.has("job_type") || emptyQueue ? Workers.from(config) : Call.from(config);
    }

    static Destination from(Row row) {
        String queue = row.textOrNull("queue");
        return queue == null
                ? Call.of(row.text("base_url"), row.text("internal_path"))
                : new Workers(new QueueName(queue), row.text("job_type"));
    }

    /** The normal form, by which schedules are found. */
    String address();

    JsonObject view();

    /** An HTTP callback. Two are equal if they call the same URL. */
    record Call(String baseUrl, String internalPath, CallbackUrl url) implements Destination {
        private static final String DEFAULT_PATH = "/schedules/run";
        private static final LoadingCache<List<String>, Call> PARSED = Caffeine.newBuilder()
                .maximumSize(4_096)
                .executor(Runnable::run)
                .build(parts -> new Call(
                        parts.get(0),
                        parts.get(1),
                        CallbackUrl.base(parts.get(0)).resolve(parts.get(1))));

        private static Call of(String baseUrl, String internalPath) {
            return PARSED.get(List.of(baseUrl, internalPath));
        }

        private static @Nullable Call from(Fields config) {
            String base = config.required(
                    "base_url", text -> of(text.strip(), DEFAULT_PATH).baseUrl());
            String path = config.text("internal_path", CallbackUrl::checkedPath);
            if (base == null) {
                return null;
            }
            Call call = of(base, requireNonNullElse(path, DEFAULT_PATH));
            // Each part may be within the limit while the two together are not.
            config.parsed("internal_path", call.address(), CallbackUrl::base);
            return call;
        }

        @Override
        public String address() {
            return url.address();
        }

        @Override
        public JsonObject view() {
            return new JsonObject().put("base_url", baseUrl).put("internal_path", internalPath);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Call that && url.equals(that.url);
        }

        @Override
        public int hashCode() {
            return url.hashCode();
        }
    }

    /** The workers of a queue. */
    record Workers(QueueName queue, String jobType) implements Destination {
        private static @Nullable Workers from(Fields config) {
            Stream.of("base_url", "internal_path")
                    .forEach(name -> config.forbid(
                            name, "does not go with queue and job_type; a schedule has one or the other"));
            QueueName queue = config.required("queue", QueueName::parse);
            String jobType = config.required("job_type", Workers::jobType);
            return queue == null || jobType == null ? null : new Workers(queue, jobType);
        }

        private static String jobType(String text) {
            if (!text.strip().matches("\\P{Cc}{1,128}")) {
                throw new InvalidValue("must be 1 to 128 characters on one line");
            }
            return text.strip();
        }

        @Override
        public String address() {
            return queue.target();
        }

        @Override
        public JsonObject view() {
            return new JsonObject().put("queue", queue.name()).put("job_type", jobType);
        }
    }
}
