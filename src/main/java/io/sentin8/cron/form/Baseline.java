package io.sentin8.cron.form;

import io.sentin8.cron.json.Digest;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The texts that a form was filled with, as digests. The form carries them, so they always belong to its fields. */
record Baseline(Map<String, String> digests) {

    static Baseline of(Map<Input, String> texts) {
        return new Baseline(texts.entrySet().stream()
                .collect(Collectors.toMap(
                        text -> text.getKey().name(), text -> digest(text.getKey(), text.getValue()))));
    }

    static Baseline parse(String text) {
        return new Baseline(Stream.of(text.split(" ", -1))
                .map(pair -> pair.split(":", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (one, twin) -> one)));
    }

    String text() {
        return digests.entrySet().stream()
                .map(digest -> digest.getKey() + ":" + digest.getValue())
                .collect(Collectors.joining(" "));
    }

    boolean differs(Input input, String text) {
        return !digest(input, text).equals(digests.get(input.name()));
    }

    static boolean same(Input input, String one, String other) {
        return digest(input, one).equals(digest(input, other));
    }

    /** A page cannot hold every blank and control character, and losing them on the way is no edit. */
    private static String digest(Input input, String text) {
        String lines = text.replaceAll("\r\n?", "\n");
        return Digest.of(lines.replaceAll(
                        input.control() == Input.Control.AREA
                                ? "[\\p{Cc}\\uFFFE\\uFFFF&&[^\n\t]]"
                                : "[\\p{Cc}\\uFFFE\\uFFFF]",
                        "")
                .strip());
    }
}
