package io.sentin8.cron.tenant;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.problem.InvalidValue;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A tenant. */
public record Environment(@JsonValue String id) {
    public static final String FIELD = "target_env_id";

    private static final Pattern FORM = Pattern.compile("[A-Za-z0-9._-]{1,64}");

    public Environment {
        if (!isName(id)) {
            throw new InvalidValue(
                    InvalidValue.quote(id) + " is not an environment: use 1 to 64 of A-Z, a-z, 0-9, '.', '_' and '-'");
        }
    }

    public static boolean isName(String text) {
        return FORM.matcher(text).matches();
    }

    /** The column {@code env} of a batch. */
    public static <T> Columns<T> column(Function<T, Environment> environment) {
        return new Columns<T>().text("env", item -> environment.apply(item).id());
    }

    /** Those that have schedules, in order. */
    public static List<Environment> allInUse(Database database) {
        return database.inTransaction(session ->
                session.query("select env from cron.environments()", row -> new Environment(row.text("env"))));
    }

    @Override
    public String toString() {
        return id;
    }
}
