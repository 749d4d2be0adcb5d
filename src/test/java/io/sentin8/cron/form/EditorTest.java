package io.sentin8.cron.form;

import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.timing.Zones;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two users edit one thing. It has a kind, and the fields of the kind that is chosen. */
class EditorTest {
    private static final List<Input> INPUTS = List.of(
            Input.of("note", "Note", ValueKind.TEXT),
            Input.choice("kind", "Kind", List.of("cron", "interval")),
            Input.of("expression", "Expression", ValueKind.TEXT).shownIf("kind", "cron"),
            Input.of("zone", "Zone", ValueKind.TEXT).shownIf("kind", "cron"),
            Input.of("length", "Length", ValueKind.TEXT).shownIf("kind", "interval"));

    private static final String AT_FIRST = "kind=cron expression=daily zone=berlin";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            note=mine               | kind=cron expression=hourly zone=berlin | Expression KEPT     | note=mine
            expression=mine         | kind=cron expression=hourly zone=berlin | Expression REPLACED | expression=mine
            expression=hourly       | kind=cron expression=hourly zone=berlin | ''                  | ''
            kind=interval length=5  | kind=cron expression=hourly zone=berlin | Expression DROPPED  | kind=interval length=5
            expression=mine         | kind=interval length=7                  | Kind REPLACED, Length DROPPED | kind=cron expression=mine zone=berlin
            note=mine               | kind=interval length=7                  | Kind KEPT, Length KEPT | note=mine
            """)
    void theirChangeIsShownWithItsFateAndOnlyTheUsersOwnIsSaved(
            String typed, String theirs, String conflicts, String saved) {
        Entry entry = new Entry();
        Editor editor = new Editor(entry, new Times(Zones.UTC));
        editor.open(INPUTS, document(AT_FIRST), "1");
        pairs(typed).forEach(pair -> entry.set(pair[0], pair[1]));

        assertThat(editor.catchUp(INPUTS, document(theirs), "2")).isEqualTo(conflicts.isEmpty());

        assertThat(entry.getConflicts().stream()
                        .map(conflict -> conflict.change().path() + " " + conflict.fate())
                        .collect(Collectors.joining(", ")))
                .isEqualTo(conflicts);
        Fields changes = editor.changes(INPUTS);
        assertThat(INPUTS.stream()
                        .map(Input::name)
                        .filter(changes.names()::contains)
                        .map(name -> name + "=" + changes.text(name, text -> text))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(saved);
    }

    private static JsonObject document(String text) {
        JsonObject document = new JsonObject();
        pairs(text).forEach(pair -> document.put(pair[0], pair[1]));
        return document;
    }

    private static Stream<String[]> pairs(String text) {
        return Stream.of(text.split(" ", -1)).map(pair -> pair.split("=", 2));
    }
}
