package io.sentin8.cron.cli;

import io.sentin8.cron.timing.Cron;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Rewrites the day fields that Kubernetes' cron library reads otherwise than we do, so that the days stay the same. */
final class KubernetesDays {
    private static final int DAY = 2;
    private static final int WEEKDAY = 4;

    private KubernetesDays() {}

    static String translated(String expression) {
        String[] fields = expression.strip().split("\\s+", -1);
        if (fields.length != 5) {
            return expression;
        }
        // There, ? is a star in any field, and the week ends on 6, so that 1/2 never reaches Sunday.
        Arrays.setAll(fields, at -> fields[at].replace('?', '*'));
        fields[WEEKDAY] = fields[WEEKDAY].replaceAll("(^|,)(\\w+)/", "$1$2-6/");
        // There, only a star without a step makes both fields count, wherever it stands in a list.
        if (isStar(fields[DAY]) || isStar(fields[WEEKDAY])) {
            fields[DAY] = isStar(fields[DAY]) ? "*" : fields[DAY];
            fields[WEEKDAY] = isStar(fields[WEEKDAY]) ? "*" : fields[WEEKDAY];
        } else {
            fields[DAY] = fields[DAY].replaceFirst("^\\*", "1-31");
            fields[WEEKDAY] = fields[WEEKDAY].replaceFirst("^\\*", "0-6");
        }
        return String.join(" ", fields);
    }

    private static boolean isStar(String field) {
        return field.matches("(.*,)?\\*(/1)?(,.*)?");
    }

    /** The first day on which one of the two fires and the other does not. */
    static Optional<LocalDate> firstDifference(Cron one, Cron other, Instant now) {
        return Stream.iterate(LocalDate.ofInstant(now, one.zone()).plusDays(1), day -> day.plusDays(1))
                .limit(366)
                .filter(day -> firesOn(one, day) != firesOn(other, day))
                .findFirst();
    }

    private static boolean firesOn(Cron cron, LocalDate day) {
        return cron.next(day.atStartOfDay(cron.zone()).toInstant().minusNanos(1))
                .filter(fire -> LocalDate.ofInstant(fire, cron.zone()).equals(day))
                .isPresent();
    }
}
