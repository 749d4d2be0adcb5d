package io.sentin8.cron.db;

import io.sentin8.cron.json.Words;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Query;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One open transaction: entities for single rows, and SQL on the same connection for sets. */
public final class Session {
    /** Few, because one row may hold a megabyte. */
    private static final int ROWS_PER_FETCH = 8;

    private final EntityManager manager;
    private final Connection connection;

    /** A statement that waits to travel with the next one, and what checks the number of rows that it changed. */
    private record Deferred(String sql, List<@Nullable Object> arguments, IntConsumer check) {}

    private final List<Deferred> deferred = new ArrayList<>();

    private final List<Object> reports = new ArrayList<>();
    private @Nullable String environments = "";

    Session(EntityManager manager) {
        this.manager = manager;
        this.connection = manager.unwrap(Connection.class);
    }

    public <T> Optional<T> find(Class<T> entity, Object id) {
        flush();
        return Optional.ofNullable(manager.find(entity, id));
    }

    public <T> List<T> entities(Class<T> entity, Sql sql) {
        flush();
        Query query = manager.createNativeQuery(sql.text(), entity);
        for (int index = 0; index < sql.arguments().size(); index++) {
            query.setParameter(index + 1, bindable(sql.arguments().get(index)));
        }
        List<?> found = query.getResultList();
        return found.stream().map(entity::cast).toList();
    }

    /** Writes the changes at once, so that the SQL that follows sees them. */
    public void write(Consumer<EntityManager> changes) {
        flush();
        changes.accept(manager);
        manager.flush();
        manager.clear(); // or a transaction of many changes would hold every payload
    }

    public <T> List<T> query(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        List<T> found = new ArrayList<>();
        read(sql, Arrays.asList(arguments), 0, row -> found.add(mapper.apply(row)));
        return found;
    }

    void forEach(String sql, List<Object> arguments, Consumer<Row> reader) {
        read(sql, arguments, 0, row -> {
            reader.accept(row);
            return true;
        });
    }

    public <T> Optional<T> first(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        return query(sql, mapper, arguments).stream().findFirst();
    }

    public <T> List<T> query(Sql sql, Function<Row, T> mapper) {
        return query(sql.text(), mapper, sql.arguments().toArray());
    }

    /** Plans for the filter's own values, as a page does. */
    public <T> List<T> query(Sql sql, String order, int limit, Function<Row, T> mapper) {
        planForValues();
        return query(sql.ordered(order, limit), mapper);
    }

    /** Does some work and, in a dry run, takes it back, which also frees the locks that it took. */
    public <T> T tryOutIf(boolean dryRun, Supplier<T> work) {
        if (!dryRun) {
            return work.get();
        }
        int reported = reports.size();
        defer("savepoint trial", rows -> {});
        T result = work.get();
        defer("rollback to trial", rows -> {});
        execute("release trial");
        reports.subList(reported, reports.size()).clear();
        environments = null;
        return result;
    }

    /** Sets the context of row-level security for the statements that follow: environments, with spaces between. */
    public void enter(String wanted) {
        if (!wanted.equals(environments)) {
            environments = wanted;
            set("cron.env", wanted);
        }
    }

    /** The best plan for a filter depends on its value. */
    private void planForValues() {
        set("plan_cache_mode", "force_custom_plan");
    }

    /** Changes a setting, such as one of the planner, for the rest of the transaction. */
    public void set(String setting, String value) {
        defer("select set_config(?, ?, true)", rows -> {}, setting, value);
    }

    /** Fetches rows a few at a time, for as long as the reader wants more. */
    public void scan(Sql sql, Predicate<Row> reader) {
        planForValues();
        flush();
        read(sql.text(), sql.arguments(), ROWS_PER_FETCH, reader);
    }

    /** Runs any statement, and answers how many rows it changed. */
    public int execute(String sql, @Nullable Object... arguments) {
        return send(sql, Arrays.asList(arguments), 0, Statement::getUpdateCount);
    }

    /** Runs a statement before the next one, or the commit, and in the same round trip. */
    public void defer(String sql, IntConsumer check, @Nullable Object... arguments) {
        deferred.add(new Deferred(sql, Arrays.asList(arguments), check));
    }

    /** Tells the database's observers of something, if this transaction commits. */
    public void report(Object report) {
        reports.add(report);
    }

    List<Object> reports() {
        return reports;
    }

    /** Sends the deferred statements now, which frees their arguments. */
    public void flush() {
        if (!deferred.isEmpty()) {
            Deferred last = deferred.remove(deferred.size() - 1);
            last.check().accept(send(last.sql(), last.arguments(), 0, Statement::getUpdateCount));
        }
    }

    private void read(String sql, List<@Nullable Object> arguments, int fetchSize, Predicate<Row> reader) {
        send(sql, arguments, fetchSize, statement -> {
            ResultSet results = statement.getResultSet();
            Row row = new Row(results);
            boolean wanted = true;
            while (wanted && results.next()) {
                wanted = reader.test(row);
            }
            return 0;
        });
    }

    private interface Answer {
        int read(Statement statement) throws SQLException;
    }

    private int send(String sql, List<@Nullable Object> arguments, int fetchSize, Answer answer) {
        List<Deferred> before = List.copyOf(deferred);
        deferred.clear();
        List<@Nullable Object> allArguments = new ArrayList<>();
        before.forEach(waiting -> allArguments.addAll(waiting.arguments()));
        allArguments.addAll(arguments);
        String allSql = before.isEmpty()
                ? sql
                : before.stream().map(Deferred::sql).collect(Collectors.joining(";", "", ";" + sql));
        try (PreparedStatement statement = connection.prepareStatement(allSql)) {
            bind(statement, allArguments);
            statement.setFetchSize(fetchSize);
            statement.execute();
            for (Deferred done : before) {
                done.check().accept(statement.getUpdateCount());
                statement.getMoreResults();
            }
            return answer.read(statement);
        } catch (SQLException failure) {
            throw new PersistenceException(failure);
        }
    }

    private void bind(PreparedStatement statement, List<@Nullable Object> arguments) throws SQLException {
        for (int index = 0; index < arguments.size(); index++) {
            statement.setObject(index + 1, bindable(arguments.get(index)));
        }
    }

    private @Nullable Object bindable(@Nullable Object argument) {
        if (argument instanceof SqlArray array) {
            return array.bound(connection);
        }
        if (argument instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        return argument instanceof Enum<?> constant ? Words.of(constant) : argument;
    }
}
