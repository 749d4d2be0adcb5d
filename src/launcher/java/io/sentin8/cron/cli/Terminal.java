package io.sentin8.cron.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** All output. It is UTF-8 whatever the locale, and nothing in users' text can steer the terminal. */
public final class Terminal {
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

    private Terminal() {}

    static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    }

    static void print(List<String> lines) {
        write(System.out, lines);
    }

    public static void warn(List<String> lines) {
        write(System.err, lines.stream().map(line -> "sentin8-cron: " + line).toList());
    }

    private static void write(PrintStream stream, List<String> lines) {
        lines.forEach(line -> stream.writeBytes((printable(line) + "\n").getBytes(UTF_8)));
        stream.flush();
    }
}
