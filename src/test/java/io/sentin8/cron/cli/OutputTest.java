package io.sentin8.cron.cli;

import static io.sentin8.cron.testing.Documents.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OutputTest {
    @Test
    void columnsLineUpAndNoTextSteersTheTerminal() {
        Answer fires = answer("[{'at': 'soon', 'local': 'a\\u001b[2J'}, {'at': 'much later', 'note': 'late'}]");

        assertThat(Table.FIRES.lines(fires.items()))
                .containsExactly(
                        "AT          LOCAL       NOTE", "soon        a\\u001b[2J  -", "much later  -           late");
    }

    @Test
    void jsonKeepsEveryDigit() {
        String json = "{'payload':[1.10,123456789012345678901234567890,1E400,null,'é']}";

        assertThat(JsonText.of(answer(json))).isEqualTo(quoted(json));
    }

    @Test
    void aDifferenceShowsOldAndNewValuesAndWhatStaysPaused() {
        Difference difference = new Difference(answer("""
                {'dry_run': true, 'created': ['a.new'], 'updated': ['a.moved'], 'deleted': ['a.gone'], 'unchanged': ['a.held'],
                 'kept_paused': ['a.held'], 'changes': [
                  {'name': 'a.new', 'fields': [{'field': 'max_retries', 'old': null, 'new': 3}], 'next_fires': ['T1']},
                  {'name': 'a.moved', 'fields': [{'field': 'timezone', 'old': 'UTC', 'new': 'CET'}], 'old_next_fires': ['T2'], 'next_fires': ['T3', 'T4']},
                  {'name': 'a.gone', 'fields': [], 'old_next_fires': ['T5'], 'next_fires': []}]}
                """));

        assertThat(difference.exists()).isTrue();
        assertThat(String.join("\n", difference.lines())).isEqualTo("""
                + a.new
                    max_retries: 3
                    next fires: T1
                ~ a.moved
                    timezone: "UTC" -> "CET"
                    old fires:  T2
                    next fires: T3, T4
                - a.gone
                    old fires:  T5
                ! a.held stays paused, as an operator left it
                Dry run: 1 to create, 1 to update, 1 to delete, 1 unchanged""");
    }

    private static Answer answer(String json) {
        return Answer.parse(quoted(json));
    }
}
