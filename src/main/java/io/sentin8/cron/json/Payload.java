package io.sentin8.cron.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.problem.InvalidValue;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A caller's JSON value, as compact text. The service stores and delivers it without looking inside. */
public record Payload(@JsonValue @JsonRawValue String text) {
    public static final int MAX_BYTES = 1 << 20;
    public static final int MAX_DEPTH = 32;
    public static final Payload NONE = new Payload("null");

    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    /** Half a surrogate pair is legal JSON, but UTF-8 can carry it only as an escape. */
    private static String escaped(String json) {
        return LONE_SURROGATE
                .matcher(json)
                .replaceAll(half ->
                        "\\\\u" + HexFormat.of().toHexDigits(half.group().charAt(0)));
    }

    static Payload checked(String compact) {
        Payload payload = new Payload(escaped(compact));
        if (payload.bytes() > MAX_BYTES) {
            throw new InvalidValue("must be at most 1 MiB (1,048,576 bytes) as compact UTF-8");
        }
        return payload;
    }

    /** Indented, unless it is too long for anyone to read. */
    public String readable() {
        return text.length() > 1 << 16 ? text : escaped(Json.indented(JsonInput.tree(this)));
    }

    public int bytes() {
        return text.getBytes(UTF_8).length;
    }

    /** The order of an object's members carries no meaning, and many serialisers do not keep one. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Payload that
                && (text.equals(that.text)
                        || (text.length() == that.text.length()
                                && Objects.equals(JsonInput.tree(this), JsonInput.tree(that))));
    }

    @Override
    public int hashCode() {
        return text.length();
    }
}
