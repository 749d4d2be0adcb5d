package io.sentin8.cron.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.RawJson;
import io.sentin8.cron.problem.InvalidValue;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list a caller wants. A cursor holds the key of the last item before the page.
 *
 * @param list names the list and its environment. The cursor holds it too, since one from elsewhere would hide items
 */
public record Paging<K>(String list, int limit, @Nullable K after) {
    /** A page of large items ends early. Its cursor leads on to the rest. */
    private static final int PAGE_CHARACTERS = 2 << 20;

    private static final int MAX_LIMIT = 100;

    public static <K> Paging<K> of(String list, Fields query, Function<String, K> key) {
        return of(list, query, MAX_LIMIT, key);
    }

    public static <K> Paging<K> of(String list, Fields query, int maxLimit, Function<String, K> key) {
        return new Paging<>(
                list,
                query.integer("limit", 1, maxLimit, maxLimit),
                query.text("cursor", text -> decode(list, text, key)));
    }

    private static <K> K decode(String list, String cursor, Function<String, K> key) {
        InvalidValue foreign =
                new InvalidValue("is not a cursor of this list; pass next_cursor exactly as it came, or leave it out");
        try {
            String text = new String(Base64.getUrlDecoder().decode(cursor.strip()), UTF_8);
            if (!text.startsWith(list + " ") || text.contains("\0")) {
                throw foreign;
            }
            return key.apply(text.substring(list.length() + 1));
        } catch (IllegalArgumentException | InvalidValue malformed) {
            throw foreign;
        }
    }

    public String cursor(Object key) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString((list + " " + key).getBytes(UTF_8));
    }

    /** Reads a page of rows in the given order. */
    public <T> Page<T> rows(Session session, Sql sql, String order, Function<Row, Object> key, Function<Row, T> item) {
        Filling<T> page = new Filling<>();
        session.scan(sql.ordered(order, limit + 1), row -> page.offer(key.apply(row), () -> item.apply(row)));
        return page.done();
    }

    /** Reads on in a list that grows at its end, so there is always a cursor. The source offers items until one is refused. */
    public Page<Object> follow(long start, Consumer<BiPredicate<Long, Supplier<Object>>> source) {
        Filling<Object> page = new Filling<>();
        source.accept(page::offer);
        return new Page<>(page.items, page.json, cursor(requireNonNullElse(page.lastKey, start)));
    }

    /** Reads a page of rows whose ids begin with their time. */
    public <T> Page<T> newestFirst(Session session, Sql sql, Function<Row, T> item) {
        return rows(session, sql.where("id < ?", after), "id desc", row -> row.id("id"), item);
    }

    public <T> Page<T> entities(Session session, Class<T> entity, Sql sql, String order, Function<T, Object> key) {
        Filling<T> page = new Filling<>();
        session.entities(entity, sql.ordered(order, limit + 1))
                .forEach(item -> page.offer(key.apply(item), () -> item));
        return page.done();
    }

    private final class Filling<T> {
        private final List<T> items = new ArrayList<>();
        private final List<RawJson> json = new ArrayList<>();
        private long characters;
        private @Nullable Object lastKey;
        private boolean more;

        boolean offer(Object key, Supplier<T> source) {
            more = items.size() == limit || characters > PAGE_CHARACTERS;
            if (!more) {
                T item = source.get();
                String text = Json.text(item);
                items.add(item);
                json.add(new RawJson(text));
                characters += text.length();
                lastKey = key;
            }
            return !more;
        }

        Page<T> done() {
            return new Page<>(items, json, more && lastKey != null ? cursor(lastKey) : null);
        }
    }
}
