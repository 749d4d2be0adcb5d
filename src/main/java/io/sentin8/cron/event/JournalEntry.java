package io.sentin8.cron.event;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sentin8.cron.json.Change;
import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.json.RawJson;
import io.sentin8.cron.tenant.Environment;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An {@link AuditEntry} as it is read back. How its subject looked is kept in the form of the release that wrote it. */
public record JournalEntry(
        UUID id,
        @JsonProperty(Environment.FIELD) Environment environment,
        Instant at,
        String actor,
        String action,
        String subject,
        @Nullable UUID scheduleId,
        RawJson before,
        RawJson after) {
    /** What firing moves, and what every change does. */
    private static final Pattern INCIDENTAL =
            Pattern.compile("version|updated_at|next_run_at|last_.*|payload_omitted|payload_version");

    /** The fields that it changed. There are none if it made or removed its subject, or put another thing in its place. */
    public Stream<Change> changes() {
        Map<?, ?> old = members(before);
        Map<?, ?> now = members(after);
        if (old.isEmpty() || now.isEmpty() || !Objects.equals(old.get("id"), now.get("id"))) {
            return Stream.empty();
        }
        return Stream.concat(old.keySet().stream(), now.keySet().stream())
                .distinct()
                .map(String::valueOf)
                .filter(INCIDENTAL.asMatchPredicate().negate())
                .flatMap(name -> Change.between(name, old.get(name), now.get(name)));
    }

    /** The name of the schedule or target that it concerned. A task on dead letters has none. */
    public Optional<String> subjectName() {
        return Stream.of(after, before)
                .map(JournalEntry::members)
                .flatMap(thing -> Stream.of("name", "schedule_name").map(thing::get))
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .findFirst();
    }

    /** A payload that is too large for the journal is known by its version, which tells whether it changed. */
    private static Map<?, ?> members(RawJson snapshot) {
        if (!(JsonInput.tree(new Payload(snapshot.text())) instanceof Map<?, ?> stored)) {
            return Map.of();
        }
        Map<Object, @Nullable Object> members = new LinkedHashMap<>(stored);
        if (stored.containsKey("payload_omitted")) {
            Object version = stored.get("payload_version");
            members.put(
                    "payload",
                    new RawJson("(over 32 KiB" + (version == null ? "" : ", as set in version " + version) + ")"));
        }
        return members;
    }
}
