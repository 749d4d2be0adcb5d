package io.sentin8.cron.cli;

import io.sentin8.cron.json.Formats;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.settings.SettingSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options of every command that calls the service: where, as whom, and in which form to answer. */
final class Remote {
    private static final SettingSource SETTINGS = new SettingSource(System::getenv);

    @Option(
            names = "--url",
            scope = ScopeType.INHERIT,
            paramLabel = "URL",
            description = "The service. Default: CRON_URL, or http://127.0.0.1 at CRON_HTTP_PORT or 8080.")
    @Nullable
    String url;

    @Option(
            names = "--token-file",
            scope = ScopeType.INHERIT,
            paramLabel = "FILE",
            description = "Holds the token. Default: the token is CRON_TOKEN.")
    @Nullable
    String tokenFile;

    @Option(
            names = "--env",
            scope = ScopeType.INHERIT,
            paramLabel = "ENV",
            description = "The environment. Default: CRON_ENV.")
    @Nullable
    String environment;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Prints the answer as JSON.")
    boolean json;

    ApiClient api() {
        String named = Optional.ofNullable(environment)
                .or(() -> SETTINGS.text("CRON_ENV"))
                .orElseThrow(() -> new Stop(Exit.USAGE, "name the environment with --env or CRON_ENV"));
        return new ApiClient(address(), token(), named);
    }

    ApiClient apiWithoutEnvironment() {
        return new ApiClient(address(), token(), null);
    }

    private String address() {
        String address = Optional.ofNullable(url)
                .or(() -> SETTINGS.text("CRON_URL"))
                .orElseGet(() -> "http://127.0.0.1:" + SETTINGS.integer("CRON_HTTP_PORT", 1, 65_535, 8080));
        if (!address.matches("(?i)https?://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?(/[\\w./~-]*)?")) {
            throw new Stop(
                    Exit.USAGE, "--url or CRON_URL must be like https://cron.example.com, with no user or query");
        }
        return address.replaceFirst("(/v1)?/*$", "");
    }

    private String token() {
        String token = tokenFile != null
                ? Input.read(tokenFile).text().strip()
                : SETTINGS.text("CRON_TOKEN").orElse("");
        if (!token.matches("[\\w.~+/=-]+")) {
            throw new Stop(Exit.NOT_AUTHORISED, "set CRON_TOKEN or --token-file to a bearer token, and nothing else");
        }
        return token;
    }

    void show(Answer answer, List<String> forPeople) {
        Terminal.print(json ? List.of(JsonText.of(answer)) : forPeople);
    }

    void show(Answer thing) {
        show(thing, Table.details(thing));
    }

    /** Asks for one item more than it shows, so that a list that is cut short says so. */
    void list(String path, Arguments filters, int limit, Table table) {
        if (limit < 0) {
            throw new Stop(Exit.USAGE, "--limit must not be negative");
        }
        int most = limit == 0 ? Integer.MAX_VALUE - 1 : Math.min(limit, Integer.MAX_VALUE - 1);
        List<Answer> found = api().list(path, filters, most + 1);
        List<Answer> items = found.subList(0, Math.min(most, found.size()));
        show(new Answer(Map.of("items", items)), table.lines(items));
        if (found.size() > most) {
            Terminal.warn(List.of("these are the first " + most + "; --limit 0 lists all"));
        }
    }

    /** The id of the schedule that a user named. No longer name sorts before the one that is asked for. */
    String scheduleId(String nameOrId) {
        try {
            return Formats.id(nameOrId).toString();
        } catch (InvalidValue notAnId) {
            return api().list("schedules", new Arguments().with("name", nameOrId), 1).stream()
                    .filter(schedule -> schedule.text("name").equalsIgnoreCase(nameOrId))
                    .map(schedule -> schedule.text("id"))
                    .findFirst()
                    .orElseThrow(() -> new Stop(
                            Exit.NOT_FOUND, "this environment has no schedule " + InvalidValue.quote(nameOrId)));
        }
    }
}
