package io.sentin8.cron.json;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            3600000                  | 3700000                  | p: [3600000] > [3700000]
            "at 2 am, daily"         | "at 3 am, daily"         | p: "at [2] am, daily" > "at [3] am, daily"
            "a a"                    | "a a a"                  | p: "a [a]" > "a [a a]"
            "😀"                     | "😁"                     | p: "[😀]" > "[😁]"
            {"a":[1,{"b":2}],"c":3}  | {"c":3,"a":[1,{"b":4}]}  | p.a[1].b: [2] > [4]
            {"a":null}               | {}                       | p.a: [null] > [(absent)]
            1.0                      | 1.00                     | p: 1.[0] > 1.[00]
            """)
    void itMarksTheSmallestWholePartThatDiffers(String before, String after, String expected) {
        assertThat(Change.between("p", new Payload(before), new Payload(after))
                        .map(change -> change.path() + ": " + marked(change.before()) + " > " + marked(change.after())))
                .containsExactly(expected);
    }

    @Test
    void longTextsAreCutDownToWhereTheyDiffer() {
        String same = "same ".repeat(1_000);

        Change change = Change.ofTexts("p", same + "old " + same, same + "new " + same);

        assertThat(marked(change.after())).matches("….{40}\\[new].{40}…");
    }

    private static String marked(Change.Excerpt excerpt) {
        return excerpt.lead() + "[" + excerpt.differing() + "]" + excerpt.tail();
    }
}
