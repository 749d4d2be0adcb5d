package io.sentin8.cron.json;

import io.sentin8.cron.problem.InvalidValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Enum constants as they are spelled in JSON and in the database: {@code ONE_SHOT} is {@code one_shot}. */
public final class Words {
    /** Batches spell out the same few constants for every row. */
    private static final Map<Enum<?>, String> SPELLED = new ConcurrentHashMap<>();

    private Words() {}

    public static String of(Enum<?> constant) {
        String known = SPELLED.get(constant);
        return known != null
                ? known
                : SPELLED.computeIfAbsent(constant, first -> first.name().toLowerCase(Locale.ROOT));
    }

    public static <E extends Enum<E>> E stored(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
    }

    /** A parser for a caller's choice among the given constants. */
    public static <E extends Enum<E>> Function<String, E> oneOf(List<E> choices) {
        return text -> choices.stream()
                .filter(choice -> choice.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> new InvalidValue(InvalidValue.quote(text) + " is not one of "
                        + choices.stream().map(Words::of).collect(Collectors.joining(", "))));
    }
}
