package io.sentin8.cron.problem;

import static java.util.Objects.requireNonNull;

/** Thrown by a parser. The message says what is wrong and what to write instead; the caller knows the field. */
public final class InvalidValue extends RuntimeException {
    private static final int LONGEST_QUOTE = 64;

    public InvalidValue(String message) {
        super(message, null, false, false);
    }

    /** A caller's text, short and printable, for use in a message. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "…" : text;
        return "'" + shown.replaceAll("[\\p{Cc}\\p{Cs}]", "\uFFFD") + "'";
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
