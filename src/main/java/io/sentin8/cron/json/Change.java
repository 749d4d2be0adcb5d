package io.sentin8.cron.json;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One difference between two JSON values, for people: where it lies, and the text on each side. */
public record Change(String path, Excerpt before, Excerpt after) {
    /** The longest reason of a pause still shows whole. */
    private static final int LONGEST = 1_100;

    private static final int CONTEXT = 40;
    private static final int LONGEST_WORD = 24;

    /** A value's text, split into the part that differs and what stands around it. */
    public record Excerpt(String lead, String differing, String tail) {
        @JsonValue
        public String text() {
            return lead + differing + tail;
        }

        private static Excerpt of(String text, int start, int fromEnd, int longest) {
            int end = text.length() - fromEnd;
            int context = text.length() <= longest ? longest : CONTEXT;
            int leadStart = text.codePointCount(0, start) <= context ? 0 : text.offsetByCodePoints(start, -context);
            return new Excerpt(
                    (leadStart == 0 ? "" : "…") + text.substring(leadStart, start),
                    Formats.shortened(text.substring(start, end), longest),
                    Formats.shortened(text.substring(end), context));
        }
    }

    /** Goes into objects, and into lists that are equally long, so that each change is of the smallest part. */
    public static Stream<Change> between(String path, @Nullable Object before, @Nullable Object after) {
        Object old = before instanceof Payload payload ? JsonInput.tree(payload) : before;
        Object now = after instanceof Payload payload ? JsonInput.tree(payload) : after;
        if (Objects.equals(old, now)) {
            return Stream.empty();
        }
        if (old instanceof Map<?, ?> oldMembers && now instanceof Map<?, ?> members) {
            return Stream.concat(oldMembers.keySet().stream(), members.keySet().stream())
                    .distinct()
                    .flatMap(name -> oldMembers.containsKey(name) && members.containsKey(name)
                            ? between(path + "." + name, oldMembers.get(name), members.get(name))
                            : Stream.of(ofTexts(path + "." + name, member(oldMembers, name), member(members, name))));
        }
        if (old instanceof List<?> oldItems && now instanceof List<?> items && oldItems.size() == items.size()) {
            return IntStream.range(0, items.size())
                    .boxed()
                    .flatMap(index -> between(path + "[" + index + "]", oldItems.get(index), items.get(index)));
        }
        return Stream.of(ofTexts(path, Json.text(old), Json.text(now)));
    }

    private static String member(Map<?, ?> members, Object name) {
        return members.containsKey(name) ? Json.text(members.get(name)) : "(absent)";
    }

    public static Change ofTexts(String path, String before, String after) {
        return ofTexts(path, before, after, LONGEST);
    }

    /** Texts of more than so many characters are cut down to the place where they differ. */
    public static Change ofTexts(String path, String before, String after, int longest) {
        int shorter = Math.min(before.length(), after.length());
        int start = outsideWords(before, commonLength(before::charAt, after::charAt, shorter));
        String reversed = new StringBuilder(before).reverse().toString();
        int fromEnd = outsideWords(
                reversed, commonLength(reversed::charAt, new StringBuilder(after).reverse()::charAt, shorter - start));
        return new Change(
                path, Excerpt.of(before, start, fromEnd, longest), Excerpt.of(after, start, fromEnd, longest));
    }

    private static int commonLength(IntUnaryOperator one, IntUnaryOperator other, int most) {
        return IntStream.range(0, most)
                .filter(index -> one.applyAsInt(index) != other.applyAsInt(index))
                .findFirst()
                .orElse(most);
    }

    /** Moves a place back to the start of its word or number, which then shows whole, and never splits a character. */
    private static int outsideWords(String text, int place) {
        int start = place;
        while (start > 0 && place - start < LONGEST_WORD && Character.isLetterOrDigit(text.charAt(start - 1))) {
            start--;
        }
        return start > 0 && Character.isHighSurrogate(text.charAt(start - 1)) ? start - 1 : start;
    }
}
