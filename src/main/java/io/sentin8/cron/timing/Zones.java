package io.sentin8.cron.timing;

import io.sentin8.cron.problem.InvalidValue;
import java.time.ZoneId;
import java.time.zone.ZoneRulesProvider;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** IANA time zones by name, in any letter case. */
public final class Zones {
    public static final ZoneId UTC = ZoneId.of("UTC");

    private static final Map<String, String> NAMES = ZoneId.getAvailableZoneIds().stream()
            .filter(name -> !name.startsWith("SystemV/")) // the JDK's own
            .collect(Collectors.toUnmodifiableMap(name -> name.toLowerCase(Locale.ROOT), name -> name));

    /** Of the runtime's rules, such as {@code 2025a}. */
    public static final String DATA_VERSION =
            ZoneRulesProvider.getVersions("UTC").lastKey();

    private Zones() {}

    public static ZoneId parse(String text) {
        String name = NAMES.get(text.strip().toLowerCase(Locale.ROOT));
        if (name == null) {
            throw new InvalidValue(
                    InvalidValue.quote(text) + " is not an IANA zone name; write one such as Europe/Berlin or UTC");
        }
        return ZoneId.of(name);
    }
}
