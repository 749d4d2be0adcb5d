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
    public Page rows(Session session, Sql sql, String order, Function<Row, Object> key, Function<Row, Object> view) {
        Filling page = new Filling();
        session.scan(sql.ordered(order, limit + 1), row -> page.offer(key.apply(row), () -> view.apply(row)));
        return page.done();
    }

    /** Reads on in a list that grows at its end, so there is always a cursor. The source offers items until one is refused. */
    public Page follow(long start, Consumer<BiPredicate<Long, Supplier<Object>>> source) {
        Filling page = new Filling();
        source.accept(page::offer);
        return new Page(page.items, cursor(requireNonNullElse(page.lastKey, start)));
    }

    /** Reads a page of rows whose ids begin with their time. */
    public Page newestFirst(Session session, Sql sql, Function<Row, Object> view) {
        return rows(session, sql.where("id < ?", after), "id desc", row -> row.id("id"), view);
    }

    public <T> Page entities(
            Session session,
            Class<T> entity,
            Sql sql,
            String order,
            Function<T, Object> key,
            Function<T, Object> view) {
        Filling page = new Filling();
        session.entities(entity, sql.ordered(order, limit + 1))
                .forEach(item -> page.offer(key.apply(item), () -> view.apply(item)));
        return page.done();
    }

    private final class Filling {
        private final List<RawJson> items = new ArrayList<>();
        private long characters;
        private @Nullable Object lastKey;
        private boolean more;

        boolean offer(Object key, Supplier<Object> view) {
            more = items.size() == limit || characters > PAGE_CHARACTERS;
            if (!more) {
                String item = Json.text(view.get());
                items.add(new RawJson(item));
                characters += item.length();
                lastKey = key;
            }
            return !more;
        }

        Page done() {
            return new Page(items, more && lastKey != null ? cursor(lastKey) : null);
        }
    }
}
