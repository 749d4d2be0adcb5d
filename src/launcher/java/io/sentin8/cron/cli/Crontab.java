package io.sentin8.cron.cli;

import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.timing.Cron;
import io.sentin8.cron.timing.Zones;
import java.time.Duration;
import java.time.zone.ZoneOffsetTransition;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a crontab as Vixie cron and cronie do. Their day rule is ours, as are their clock changes in the machine's zone. */
final class Crontab {
    private static final Pattern VARIABLE = Pattern.compile("([A-Za-z_][^\\s=]*)\\s*=\\s*(.*?)\\s*", Pattern.DOTALL);
    private static final Pattern ENTRY = Pattern.compile("-?(@\\S+|(?:\\S+\\s+){4}\\S+)\\s+(\\S.*)", Pattern.DOTALL);
    /** What stands between the separators of a weekday or a year. It is empty beside a space inside a list. */
    private static final Pattern TIME_VALUE = Pattern.compile(
            "|[*?LH]|H\\(\\d+|\\d+\\)|(?i)(\\d+|(sun|mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?)(day)?)L?");

    private static final Pattern USER_HEADING = Pattern.compile("#.*\\s(user|who|user-name)\\s+command\\b.*");
    private static final Pattern FLAGS = Pattern.compile("^(-[nqs]+\\s+)+");
    private static final Pattern ESCAPE_OR_PERCENT = Pattern.compile("\\\\.|%");
    private static final Pattern PROGRAM = Pattern.compile("(?:^|[\\s/])([A-Za-z][\\w.-]*)(?=\\s|$)");

    private final Conversion conversion;
    private final String machineZone;
    private final boolean system;
    private final Map<String, String> variables = new LinkedHashMap<>();
    private final Set<String> unmentioned = new LinkedHashSet<>();

    Crontab(Conversion conversion, String machineZone, boolean system) {
        this.conversion = conversion;
        this.machineZone = machineZone;
        this.system = system;
    }

    void read() {
        int number = 0;
        for (String line : conversion.input().text().lines().map(String::strip).toList()) {
            number++;
            Matcher variable = VARIABLE.matcher(line);
            try {
                if (variable.matches()) {
                    set(number, variable.group(1), variable.group(2).replaceFirst("^([\"'])(.*)\\1$", "$2"));
                } else if (!line.isEmpty() && !line.startsWith("#")) {
                    entry(number, line);
                } else if (!system && USER_HEADING.matcher(line).matches()) {
                    conversion.note(number, "this heading has a user column; if the lines have one too, give --system");
                }
            } catch (InvalidValue invalid) {
                conversion.leaveOut(number, invalid.getMessage());
            }
        }
    }

    private void set(int line, String name, String value) {
        variables.put(name, value);
        unmentioned.add(name);
        String remark = switch (name) {
            case "MAILTO" -> "no mail is sent; a failure becomes a dead letter and an event";
            case "TZ" -> "TZ is the command's zone, and does not move the times; CRON_TZ or --timezone does";
            case "CRON_TZ" -> "CRON_TZ is followed, as by cronie; Debian's cron ignores it";
            default -> "";
        };
        if (!remark.isEmpty() && !value.isEmpty()) {
            conversion.note(line, remark);
        }
    }

    private void entry(int line, String text) {
        Matcher entry = ENTRY.matcher(text);
        if (!entry.matches()) {
            throw new InvalidValue("is neither a variable nor five time fields and a command");
        }
        refuseOtherDialects(entry.group(1), entry.group(2).split("[\\h\\s]", 2)[0]);
        String ownZone = variables.getOrDefault("CRON_TZ", "");
        Cron cron = conversion.cron(entry.group(1), ownZone.isEmpty() ? machineZone : Zones.name(ownZone));
        String command = entry.group(2);
        String user = null;
        if (system) {
            String[] words = command.split("\\s+", 2);
            if (words.length < 2 || !words[0].matches("[\\w.@$-]+")) {
                throw new InvalidValue("needs a user and then a command; is this a user's crontab?");
            }
            user = words[0];
            command = words[1];
        } else if (command.matches("root\\s.*")) {
            conversion.note(line, "the command starts with 'root'; if that is a user column, give --system");
        }
        Matcher flags = FLAGS.matcher(command);
        if (flags.find()) {
            conversion.note(line, "cron's own option " + flags.group().strip() + " is not carried over");
            command = command.substring(flags.end());
        }
        List<String> parts = splitAtPercent(command);
        String stdin = parts.size() == 1 ? null : String.join("\n", parts.subList(1, parts.size()));
        Arguments fields = new Arguments()
                .with("cron_expression", cron.expression().text())
                .with("timezone", cron.zoneName())
                .with("overlap", "allow")
                .with("max_retries", 0)
                .with("timeout_ms", Conversion.LONGEST_TIMEOUT_MS)
                .with("jitter_ms", jitter());
        Arguments payload = new Arguments()
                .with("command", parts.get(0))
                .with("stdin", stdin)
                .with("user", user)
                .with("env", variables.isEmpty() ? null : new LinkedHashMap<>(variables));
        conversion.add(
                program(parts.get(0)) + "-" + Conversion.digest(entry.group(2).replaceAll("\\s+", " ")),
                fields,
                payload.values());
        if (stdin != null) {
            conversion.note(
                    line,
                    "as in cron, the command ends at its first %, and the rest is its stdin; \\% is a percent sign");
        }
        conversion.noteCopied(line, unmentioned);
        unmentioned.clear();
        if (!ownZone.isEmpty()) {
            ClockChanges.differences(cron, conversion.now(), "cronie, under CRON_TZ,", this::ignoredByCronie)
                    .forEach(remark -> conversion.note(line, remark));
        }
    }

    /** Quartz, Spring and others put seconds first or years last, so their sixth field stands where the command would. */
    private static void refuseOtherDialects(String times, String nextWord) {
        if (nextWord.matches("[*?].*") || (!times.startsWith("@") && isTimeField(nextWord))) {
            throw new InvalidValue("has more than five time fields, since " + InvalidValue.quote(nextWord)
                    + " reads as one; write minute, hour, day, month and weekday, the weekday by name."
                    + " If it is a program, give its path");
        }
        if (times.contains("?") && times.matches(".*\\s(\\S*[,-])?\\d\\S*")) {
            throw new InvalidValue("has Quartz's ? and a weekday by number, which Quartz counts from Sunday as 1"
                    + " and cron from Monday; write the weekday by name");
        }
        if (times.contains("~")) {
            throw new InvalidValue("~ picks a time at random; write the first number of its range, or with a /step"
                    + " the range as A-B, and set jitter_ms to spread the load");
        }
    }

    private static boolean isTimeField(String word) {
        return !word.matches("[/#].*") && Stream.of(word.split("[,/#~-]", -1)).allMatch(TIME_VALUE.asMatchPredicate());
    }

    /** Under CRON_TZ it never makes up for a jump, and holds a repeat back only while the machine's clock repeats too. */
    private boolean ignoredByCronie(ZoneOffsetTransition change) {
        ZoneOffsetTransition own = Zones.of(machineZone)
                .getRules()
                .nextTransition(change.getInstant().minusSeconds(1));
        return change.isGap()
                || own == null
                || !own.isOverlap()
                || !own.getInstant().equals(change.getInstant());
    }

    private @Nullable Long jitter() {
        String minutes = variables.getOrDefault("RANDOM_DELAY", "");
        return minutes.matches("[1-9]\\d{0,3}")
                ? Duration.ofMinutes(Math.min(Long.parseLong(minutes), 24 * 60)).toMillis()
                : null;
    }

    /** A backslash takes the next character with it, and is dropped only before a percent sign. */
    private static List<String> splitAtPercent(String command) {
        String lines = ESCAPE_OR_PERCENT.matcher(command).replaceAll(found -> switch (found.group()) {
            case "%" -> "\n";
            case "\\%" -> "%";
            default -> "$0";
        });
        return List.of(lines.split("\n", -1));
    }

    /** Words to know the line by: the first two that are not the usual preamble. */
    private static String program(String command) {
        String words = PROGRAM.matcher(command.replaceAll("\\b(cd|test)\\s[^&|;]*|>+\\s*\\S+", ""))
                .results()
                .map(word -> word.group(1))
                .filter(word ->
                        !word.matches("(ba|z)?sh|env|nice|ionice|flock|sudo|if|php|perl|ruby|node|python[\\d.]*"))
                .limit(2)
                .collect(Collectors.joining("-"));
        return words.isEmpty() ? "job" : words;
    }
}
