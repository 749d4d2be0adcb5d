package io.sentin8.cron.db;

import io.sentin8.cron.problem.Problem;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a failure was, in words that anyone may read: they quote no tenant's data and name no host. */
public final class Causes {
    /** A privilege, table, column or function is missing, or the server cannot use its files. No one row is to blame. */
    private static final Pattern OF_THE_SCHEMA = Pattern.compile("(42|3F|58)...");

    /** The message of a data exception, or one raised by a trigger, may quote a value; that of a lost connection, a host. */
    private static final Pattern UNQUOTABLE = Pattern.compile("(22|P0|08|28)...");

    private Causes() {}

    public static String of(Throwable failure) {
        return databaseError(failure)
                .map(error -> UNQUOTABLE.matcher(error.getSQLState()).matches()
                        ? "SQLSTATE " + error.getSQLState()
                        : String.valueOf(error.getMessage())
                                .lines()
                                .findFirst()
                                .orElse("")
                                .replaceFirst("^(ERROR|FATAL): ", ""))
                .orElseGet(() -> Problem.isOutage(failure)
                        ? "no connection to the database"
                        : failure.getClass().getSimpleName());
    }

    public static boolean liesInTheSchema(Throwable failure) {
        return databaseError(failure)
                .filter(error -> OF_THE_SCHEMA.matcher(error.getSQLState()).matches())
                .isPresent();
    }

    public static boolean isMissingGrant(Throwable failure) {
        return hasState(failure, "42501");
    }

    static boolean isReadOnly(Throwable failure) {
        return hasState(failure, "25006");
    }

    private static boolean hasState(Throwable failure, String state) {
        return databaseError(failure)
                .filter(error -> state.equals(error.getSQLState()))
                .isPresent();
    }

    public static boolean liesInTheDatabase(Throwable failure) {
        return databaseError(failure).isPresent();
    }

    private static Optional<SQLException> databaseError(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .flatMap(cause -> cause instanceof SQLException error && error.getSQLState() != null
                        ? Stream.of(error)
                        : Stream.empty())
                .reduce((outer, inner) -> inner);
    }
}
