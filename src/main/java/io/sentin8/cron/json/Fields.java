package io.sentin8.cron.json;

import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a request body or query. Each accessor answers null for a field that is absent or bad, and notes
 * the bad ones; {@link #check()} then refuses the request with all of them, and with any field that nobody asked for.
 */
public final class Fields {
    public static final String REQUIRED = "is required";

    private static final int MAX_ERRORS = 1_000;
    private static final int LONGEST_NAME = 128;
    private static final int LONGEST_NUMBER = 32;
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");

    private final Map<String, @Nullable Object> values;
    private final String prefix;
    private final boolean query;
    private final List<FieldError> errors;
    private final Set<String> known = new LinkedHashSet<>();
    private final List<Fields> nested = new ArrayList<>();

    private Fields(Map<?, ?> values, String prefix, boolean query, List<FieldError> errors) {
        this.values = new LinkedHashMap<>();
        values.forEach((name, value) -> this.values.put((String) name, value));
        this.prefix = prefix;
        this.query = query;
        this.errors = errors;
    }

    public static Fields ofBody(byte[] json) {
        return new Fields(JsonInput.object(json), "", false, new ArrayList<>());
    }

    public static Fields ofQuery(Map<String, List<String>> parameters) {
        return new Fields(parameters, "", true, new ArrayList<>());
    }

    /** As in a query, a number may be text. */
    public static Fields ofForm(Map<String, ?> values) {
        return new Fields(values, "", true, new ArrayList<>());
    }

    /** Parses a value that stands alone, such as a part of a path or a header. */
    public static <T> T parse(String field, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (InvalidValue invalid) {
            throw Problem.invalid(field, invalid.getMessage());
        }
    }

    static String shortened(String name) {
        return Formats.shortened(name, LONGEST_NAME);
    }

    /** The fields that result when these, as a merge patch, are laid over a stored document. */
    public Fields patching(JsonObject document) {
        Map<String, @Nullable Object> merged = MergePatch.members(JsonInput.object(Json.bytes(document)), values);
        // A null still has to name a real field.
        values.keySet().forEach(name -> merged.putIfAbsent(name, null));
        Fields patched = new Fields(merged, prefix, query, new ArrayList<>());
        patched.known.addAll(known);
        return patched;
    }

    /** The same, but each of these takes the place of the document's field whole, where a merge patch goes into it. */
    public Fields replacing(JsonObject document) {
        Map<String, @Nullable Object> whole = JsonInput.object(Json.bytes(document));
        whole.putAll(values);
        return new Fields(whole, prefix, query, new ArrayList<>(errors));
    }

    /** These fields and a body's as one, for a request that takes each in either place. */
    public Fields and(Fields body) {
        Fields both = ofForm(values);
        both.known.addAll(known);
        body.values.forEach((name, value) -> {
            if (both.values.putIfAbsent(name, value) != null && value != null && !known.contains(name)) {
                both.reject(name, "is given in the query and in the body");
            }
        });
        return both;
    }

    public boolean has(String name) {
        return value(name) != null;
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public String path(String name) {
        return prefix + shortened(name);
    }

    public void require(String name) {
        if (!has(name)) {
            reject(name, REQUIRED);
        }
    }

    public <T> @Nullable T required(String name, Function<String, T> parser) {
        require(name);
        return text(name, parser);
    }

    public <T> @Nullable T text(String name, Function<String, T> parser) {
        Object value = single(name);
        if (value instanceof String text) {
            return parsed(name, text, parser);
        }
        return value == null ? null : rejected(name, "must be a string");
    }

    /** A string, a number or a boolean, as text. */
    public @Nullable String scalar(String name) {
        Object value = value(name);
        return value instanceof String || value instanceof JsonNumber || value instanceof Boolean
                ? value.toString()
                : rejected(name, "must be a string, a number, true or false");
    }

    /** For output that is passed on, in which what cannot be stored is replaced rather than refused. */
    public @Nullable String anyText(String name) {
        return value(name) instanceof String text
                ? UNSTORABLE.matcher(text).replaceAll("\uFFFD")
                : text(name, other -> other);
    }

    /** Every value of a query parameter that may repeat. */
    public <T> List<T> texts(String name, Function<String, T> parser) {
        Object value = value(name);
        List<?> all =
                value instanceof List<?> list ? list : Stream.ofNullable(value).toList();
        return all.stream()
                .<T>flatMap(item -> Stream.ofNullable(
                        item instanceof String text ? parsed(name, text, parser) : rejected(name, "must be a string")))
                .toList();
    }

    /** False if it is absent. In a query, a name without a value is true. */
    public boolean flag(String name) {
        Object value = single(name);
        String text = value instanceof Boolean || (query && value instanceof String)
                ? value.toString().strip()
                : "neither";
        if (value != null && !text.matches("(?i)true|false|")) {
            reject(name, "must be true or false" + (query ? "" : ", without quotes"));
        }
        return text.matches("(?i)true|");
    }

    /** A flag that allows something dangerous. It must be spelled out, since an empty one may be an unset variable. */
    public boolean explicitFlag(String name) {
        if (single(name) instanceof String text && text.isBlank()) {
            reject(name, "is empty; write true or false");
            return false;
        }
        return flag(name);
    }

    public @Nullable Long integer(String name, long min, long max) {
        Supplier<String> rule = () -> String.format(Locale.ROOT, "must be a whole number from %,d to %,d", min, max);
        BigDecimal number = number(name, BigDecimal.valueOf(min), BigDecimal.valueOf(max), rule);
        if (number == null) {
            return null;
        }
        return number.stripTrailingZeros().scale() > 0 ? rejected(name, rule.get()) : (Long) number.longValue();
    }

    public int integer(String name, int min, int max, int fallback) {
        Long value = integer(name, min, max);
        return value == null ? fallback : value.intValue();
    }

    public @Nullable Duration millis(String name, long min, Duration max) {
        Long value = integer(name, min, max.toMillis());
        return value == null ? null : Duration.ofMillis(value);
    }

    public @Nullable BigDecimal decimal(String name, BigDecimal min, BigDecimal max) {
        return number(name, min, max, () -> "must be a number from " + min + " to " + max);
    }

    public Payload payload() {
        return value("payload") instanceof Payload payload ? payload : Payload.NONE;
    }

    public @Nullable Fields object(String name) {
        Object value = value(name);
        return value == null ? null : child(name, value);
    }

    public List<Fields> requiredObjects(String name, int max) {
        if (!(value(name) instanceof List<?> items) || items.size() > max) {
            reject(name, String.format(Locale.ROOT, "must be a list of at most %,d objects", max));
            return List.of();
        }
        return IntStream.range(0, items.size())
                .boxed()
                .flatMap(index -> Stream.ofNullable(child(name + "[" + index + "]", items.get(index))))
                .toList();
    }

    /** For the filters of an action: one that a script left empty must not widen it to everything. */
    public void rejectEmpty(Collection<String> names) {
        for (String name : names) {
            List<?> given = values.get(name) instanceof List<?> list
                    ? list
                    : Stream.ofNullable(values.get(name)).toList();
            if (values.containsKey(name)
                    && given.stream().allMatch(value -> value instanceof String text && text.isBlank())) {
                reject(
                        name,
                        "is empty, as from a variable that was not set; if it is not meant to narrow anything, leave it out");
            }
        }
    }

    /** For an action on many: it takes in a whole environment only if the caller says so. */
    public void requireFilterOrAll(boolean filtered) {
        if (!explicitFlag("all") && !filtered && valid()) {
            reject("all", "must be true to act on the whole environment; or give a filter that narrows it");
        }
    }

    /** Refuses a field that is known but out of place. */
    public void forbid(String name, String detail) {
        if (values.get(name) != null) {
            reject(name, detail);
        }
        values.remove(name);
    }

    public void reject(String name, String detail) {
        reject(name, detail, "");
    }

    public void reject(String name, String cause, String apiAdvice) {
        FieldError error = new FieldError(path(name), cause, apiAdvice);
        if (errors.size() < MAX_ERRORS && !errors.contains(error)) {
            errors.add(error);
        }
    }

    /** Whether every field read so far was good, here and in the rest of the request. */
    public boolean valid() {
        return errors.isEmpty();
    }

    public void refuseIfInvalid() {
        if (!valid()) {
            throw Problem.of(400, errors);
        }
    }

    public void check() {
        rejectUnknown();
        refuseIfInvalid();
    }

    private void rejectUnknown() {
        values.keySet().stream()
                .filter(name -> !known.contains(name))
                .limit(MAX_ERRORS)
                .forEach(name -> reject(name, "is unknown here; the known fields are " + String.join(", ", known)));
        nested.forEach(Fields::rejectUnknown);
    }

    private @Nullable Fields child(String name, @Nullable Object value) {
        if (!(value instanceof Map<?, ?> members)) {
            return rejected(name, "must be an object");
        }
        Fields child = new Fields(members, path(name) + ".", query, errors);
        nested.add(child);
        return child;
    }

    private @Nullable BigDecimal number(String name, BigDecimal min, BigDecimal max, Supplier<String> rule) {
        Object value = single(name);
        if (value == null) {
            return null;
        }
        String digits = value instanceof JsonNumber number
                ? number.text()
                : query && value instanceof String text ? ungrouped(text.strip()) : "";
        try {
            BigDecimal number = new BigDecimal(digits.length() > LONGEST_NUMBER ? "" : digits);
            return number.compareTo(min) < 0 || number.compareTo(max) > 0 ? rejected(name, rule.get()) : number;
        } catch (NumberFormatException notANumber) {
            return rejected(name, value instanceof String && !query ? rule.get() + ", without quotes" : rule.get());
        }
    }

    /** The errors write {@code 30,000}, so people type it. */
    private static String ungrouped(String number) {
        return number.matches("[1-9]\\d{0,2}(,\\d{3}){1,6}") ? number.replace(",", "") : number;
    }

    /** Checks text that is not a field's value, such as a label's key, as if it were. */
    public <T> @Nullable T parsed(String name, String text, Function<String, T> parser) {
        if (UNSTORABLE.matcher(text).find()) {
            return rejected(name, "must not contain a NUL character or half a surrogate pair");
        }
        try {
            return parser.apply(text);
        } catch (InvalidValue invalid) {
            return rejected(name, invalid.getMessage());
        }
    }

    private @Nullable Object single(String name) {
        Object value = value(name);
        if (query && value instanceof List<?> repeats) {
            return repeats.stream().distinct().count() == 1 && repeats.get(0) != null
                    ? repeats.get(0)
                    : rejected(name, "is given twice, with different values");
        }
        return value;
    }

    private @Nullable Object value(String name) {
        known.add(name);
        return values.get(name);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // always null
    private <T> @Nullable T rejected(String name, String detail) {
        reject(name, detail);
        return null;
    }
}
