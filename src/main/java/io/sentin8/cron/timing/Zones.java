package io.sentin8.cron.timing;

import io.sentin8.cron.problem.InvalidValue;
import java.time.ZoneId;
import java.time.zone.ZoneRulesException;
import java.time.zone.ZoneRulesProvider;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** IANA time zones by name, in any letter case. */
public final class Zones {
    public static final ZoneId UTC = ZoneId.of("UTC");

    /** Of the runtime's rules, such as {@code 2025a}. */
    public static final String DATA_VERSION =
            ZoneRulesProvider.getVersions("UTC").lastKey();

    /** The IANA names that the JDK leaves out of its data, each with the zone that has its rules. */
    private static final Map<String, String> LINKS = Map.of(
            "EST", "America/Panama",
            "MST", "America/Phoenix",
            "HST", "Pacific/Honolulu",
            "ROC", "Asia/Taipei",
            "GMT+0", "Etc/GMT",
            "GMT-0", "Etc/GMT",
            "Factory", "Etc/UTC");

    private static final Map<String, String> NAMES = Stream.concat(
                    ZoneId.getAvailableZoneIds().stream(), LINKS.keySet().stream())
            .filter(name -> !name.startsWith("SystemV/")) // the JDK's own
            .distinct()
            .collect(Collectors.toUnmodifiableMap(name -> name.toLowerCase(Locale.ROOT), name -> name));

    /** IANA adds zones only under these. */
    private static final String PLACE =
            "(?i)(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)(/[a-z_-]+){1,2}";

    private Zones() {}

    /** The name as IANA spells it. */
    public static String name(String text) {
        String name = NAMES.get(text.strip().toLowerCase(Locale.ROOT));
        if (name == null) {
            throw new InvalidValue(
                    text.strip().matches(PLACE)
                            ? absent(text) + ": it is misspelt, or newer than that data and needs a Java update"
                            : InvalidValue.quote(text)
                                    + " is not an IANA zone name; write one such as Europe/Berlin or UTC");
        }
        return name;
    }

    /** The zone of a name that was accepted once, perhaps by a node with newer data. */
    public static ZoneId of(String name) {
        try {
            return ZoneId.of(name, LINKS);
        } catch (ZoneRulesException unknown) {
            throw new IllegalStateException(
                    absent(name) + ": it is newer than that data, and needs a Java update", unknown);
        }
    }

    private static String absent(String name) {
        return InvalidValue.quote(name) + " is not in this Java runtime's time zone data, version " + DATA_VERSION;
    }
}
