package io.sentin8.cron.db;

import io.sentin8.cron.json.Words;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Query;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One open transaction: entities for single rows, and SQL on the same connection for sets. */
public final class Session {
    /** Few, because one row may hold a megabyte. */
    private static final int ROWS_PER_FETCH = 16;

    private final EntityManager manager;
    private final Connection connection;

    Session(EntityManager manager) {
        this.manager = manager;
        this.connection = manager.unwrap(Connection.class);
    }

    public <T> Optional<T> find(Class<T> entity, Object id) {
        return Optional.ofNullable(manager.find(entity, id));
    }

    public <T> List<T> entities(Class<T> entity, Sql sql) {
        Query query = manager.createNativeQuery(sql.text(), entity);
        for (int index = 0; index < sql.arguments().size(); index++) {
            query.setParameter(index + 1, bindable(sql.arguments().get(index)));
        }
        List<?> found = query.getResultList();
        return found.stream().map(entity::cast).toList();
    }

    /** Writes the changes at once, so that the SQL that follows sees them. */
    public void write(Consumer<EntityManager> changes) {
        changes.accept(manager);
        manager.flush();
    }

    public <T> List<T> query(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        List<T> found = new ArrayList<>();
        read(sql, Arrays.asList(arguments), 0, row -> found.add(mapper.apply(row)));
        return found;
    }

    public <T> Optional<T> first(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        return query(sql, mapper, arguments).stream().findFirst();
    }

    /** Fetches rows a few at a time, for as long as the reader wants more. */
    void scan(Sql sql, Predicate<Row> reader) {
        read(sql.text(), sql.arguments(), ROWS_PER_FETCH, reader);
    }

    /** Runs any statement, and answers how many rows it changed. */
    public int execute(String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, Arrays.asList(arguments));
            statement.execute();
            return statement.getUpdateCount();
        } catch (SQLException failure) {
            throw new PersistenceException(failure);
        }
    }

    private void read(String sql, List<@Nullable Object> arguments, int fetchSize, Predicate<Row> reader) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            statement.setFetchSize(fetchSize);
            try (ResultSet results = statement.executeQuery()) {
                Row row = new Row(results);
                boolean wanted = true;
                while (wanted && results.next()) {
                    wanted = reader.test(row);
                }
            }
        } catch (SQLException failure) {
            throw new PersistenceException(failure);
        }
    }

    private void bind(PreparedStatement statement, List<@Nullable Object> arguments) throws SQLException {
        for (int index = 0; index < arguments.size(); index++) {
            Object argument = arguments.get(index);
            statement.setObject(
                    index + 1,
                    argument instanceof SqlArray array
                            ? connection.createArrayOf(array.type(), array.elements())
                            : bindable(argument));
        }
    }

    private static @Nullable Object bindable(@Nullable Object argument) {
        if (argument instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        return argument instanceof Enum<?> constant ? Words.of(constant) : argument;
    }
}
