package io.sentin8.cron.cli;

import static io.sentin8.cron.testing.Documents.quoted;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.problem.FieldError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplyFileTest {
    private static final String HEAD = "prefix: a.\nschedules:\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            payload: [on, no, Yes, True, ~]       | 'payload':['on','no','Yes',true,null]
            payload: [1.10, +1, .5, 0x1F, 0o17]   | 'payload':[1.10,1,0.5,31,15]
            payload: 12345678901234567890.1234567 | 'payload':12345678901234567890.1234567
            payload: [12:30, '010', 1_000]        | 'payload':['12:30','010','1_000']
            payload: ${HOME}                      | 'payload':'${HOME}'
            run_at: 2030-01-31T09:00:00+01:00     | 'run_at':'2030-01-31T09:00:00+01:00'
            labels: {v: 1.10, id: 010, on: true}  | 'labels':{'v':'1.10','id':'010','on':'true'}
            cron_expression: 0 2 * * FRI#3 # late | 'cron_expression':'0 2 * * FRI#3'
            """)
    void aValueIsReadAsItsWriterMeantIt(String member, String json) {
        assertThat(schedules(HEAD + "  - " + member)).isEqualTo(quoted("[{" + json + "}]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            max_retries: 010             | drop the leading zero, or quote it
            cron_expression: */5 * * * * | needs quotes
            cron_expression: * * * * *   | needs quotes
            cron_expression: @daily      | needs quotes
            payload: *                   | needs quotes
            payload: .inf                | is not a number that JSON has
            payload: !!bool yes          | must be true or false
            payload: !secret x           | has no meaning here
            name: b                      | the key 'name' is given twice
            payload: &self [*self]       | an alias of itself
            """)
    void aValueInDoubtIsRefusedWithItsLine(String member, String cause) {
        assertThatThrownBy(() -> schedules(HEAD + "  - name: a\n    " + member + "\n"))
                .hasMessageStartingWith("f.yaml:4: ")
                .hasMessageContaining(cause);
    }

    @Test
    void ownKeysWinOverMergedOnesAndAnEarlierMergeOverALater() {
        assertThat(schedules("""
                x-quick: &quick {timeout_ms: 1, max_retries: 1}
                x-slow: &slow {timeout_ms: 2, overlap: queue}
                prefix: a.
                schedules:
                  - <<: [*quick, *slow]
                    max_retries: 9
                """)).isEqualTo(quoted("[{'max_retries':9,'timeout_ms':1,'overlap':'queue'}]"));
    }

    @Test
    void aTabThatIndentsYamlIsRefused() {
        assertThatThrownBy(() -> schedules(HEAD + "\t- name: a\n"))
                .hasMessageStartingWith("f.yaml:3: ")
                .hasMessageEndingWith("indent with spaces, not tabs");
    }

    @Test
    void jsonMayHaveTabsAndAllItsEscapes() {
        assertThat(schedules(quoted(
                        "{\n\t'prefix':\t'a.',\n\t'schedules': [\n\t\t{'payload':'\\/\\ud83d\\ude00\\t'}\n\t]\n}")))
                .isEqualTo(quoted("[{'payload':'/😀\\t'}]"));
    }

    @Test
    void aJsonFileIsHeldToJson() {
        for (String value : List.of("NaN", "1 // one\n")) {
            Input input = new Input("f.json", quoted("{'prefix': 'a.',\n'schedules': [{'payload': " + value + "}]}"));
            assertThatThrownBy(() -> new ApplyFile(input))
                    .hasMessageStartingWith("f.json: is not valid JSON at line 2");
        }
    }

    @Test
    void aNoBreakSpaceIsNamedAsTheCause() {
        assertThatThrownBy(() -> schedules("prefix:\u00a0a.\nschedules: []\n"))
                .hasMessageContaining("line 1 has a no-break space");
    }

    @Test
    void aFileFromWindowsReadsTheSame(@TempDir Path folder) throws IOException {
        String text = (HEAD + "  - description: |\n      né\n      là\n").replace("\n", "\r\n");
        for (byte[] bytes : List.of(("\uFEFF" + text).getBytes(UTF_8), text.getBytes(UTF_16))) {
            Input input =
                    Input.read(Files.write(folder.resolve("f.yaml"), bytes).toString());
            assertThat(JsonText.of(new ApplyFile(input).schedules()))
                    .isEqualTo(quoted("[{'description':'né\\nlà\\n'}]"));
        }
    }

    @Test
    void aLatin1ByteIsRefusedAtItsLine(@TempDir Path folder) throws IOException {
        for (String end : List.of("\n", "\r\n", "\r")) {
            for (String line : List.of("é", "# café au lait")) {
                Path file = Files.write(
                        folder.resolve("f"), (("# filler" + end).repeat(2_000) + line).getBytes(ISO_8859_1));
                assertThatThrownBy(() -> Input.read(file.toString()))
                        .hasMessageStartingWith(file + ":2001: has a byte that is not UTF-8");
            }
        }
    }

    @Test
    void aSecondDocumentIsRefusedUnlessItIsEmpty() {
        assertThat(schedules("---\n" + HEAD + "  - name: a\n---\n")).isEqualTo(quoted("[{'name':'a'}]"));
        assertThatThrownBy(() -> schedules(HEAD + "  - name: a\n---\nprefix: b.\n"))
                .hasMessageStartingWith("f.yaml:5: a second document");
    }

    @Test
    void anAliasBombIsRefused() {
        StringBuilder bomb = new StringBuilder("x-0: &a0 boom\n");
        for (int level = 1; level <= 12; level++) {
            bomb.append("x-%d: &a%d [%s]\n".formatted(level, level, ("*a" + (level - 1) + ", ").repeat(9)));
        }
        assertThatThrownBy(() -> schedules(bomb + HEAD + "  - payload: *a12\n"))
                .hasMessageMatching("f.yaml:\\d+: is too large once its aliases are expanded");
    }

    @Test
    void aListThatWasCutOffIsNotAnEmptyOne() {
        assertThatThrownBy(() -> schedules(HEAD)).hasMessage("f.yaml:1: schedules is required");
    }

    @Test
    void theServicesRefusalsGetTheirLines() {
        ApplyFile file = new ApplyFile(
                new Input("f.yaml", HEAD + "  - name: a\n  - name: b\n    labels:\n      x: y\n      x.y: z\n"));
        List<FieldError> errors = List.of(
                new FieldError("schedules[0].target_config", "is required"),
                new FieldError("schedules[1].labels.x.y", "is bad"));

        assertThat(file.located(new Stop(Exit.REFUSED, "two", errors)).lines())
                .containsExactly(
                        "f.yaml:3: schedules[0].target_config: is required",
                        "f.yaml:7: schedules[1].labels.x.y: is bad");
    }

    private static String schedules(String text) {
        return JsonText.of(new ApplyFile(new Input("f.yaml", text)).schedules());
    }
}
