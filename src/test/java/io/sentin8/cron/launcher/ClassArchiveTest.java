package io.sentin8.cron.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveTest {
    private static final String LISTS = "-XX:DumpLoadedClassList=";
    private static final String USES = "-XX:SharedArchiveFile=";

    /** Stands in for the JVM: its archive is the list of classes. */
    private static final String WRITER = "cat \"${2#*=}\" > \"${3#*=}\"";

    @TempDir
    Path folder;

    private Path jar;

    @BeforeEach
    void makeJar() throws IOException {
        jar = Files.writeString(folder.resolve("server.jar"), "one release");
    }

    @Test
    void theSecondStartUsesAnArchiveOfTheWholeLinesThatTheFirstListed() throws IOException {
        assertThat(start(WRITER)).startsWith(LISTS);

        String second = start("exit 1");

        assertThat(second).startsWith(USES);
        assertThat(fileOf(second)).hasContent("a/Whole");
    }

    @Test
    void aDamagedArchiveIsMadeAnew() throws IOException {
        start(WRITER);
        Files.writeString(fileOf(start(WRITER)), "a/Wh0le\n");

        assertThat(start(WRITER)).startsWith(LISTS);
        assertThat(fileOf(start(WRITER))).hasContent("a/Whole");
    }

    @Test
    void anotherReleaseThrowsTheArchiveAway() throws IOException {
        start(WRITER);
        Path old = fileOf(start(WRITER));
        Files.writeString(jar, "the next release");

        assertThat(start(WRITER)).startsWith(LISTS);
        assertThat(old).doesNotExist();
    }

    @Test
    void aWriterThatFailsLeavesNoArchive() throws IOException {
        start(WRITER + "; exit 1");

        assertThat(start(WRITER)).startsWith(LISTS);
    }

    @Test
    void theWriterOutlastsCtrlC() throws IOException {
        start("kill -INT $$; " + WRITER);

        assertThat(start(WRITER)).startsWith(USES);
    }

    /** Answers the option that the node got. */
    private String start(String writer) throws IOException {
        try (ClassArchive archive = new ClassArchive(folder.resolve("my cache"), List.of(jar))) {
            if (archive.option().startsWith(LISTS)) {
                Files.writeString(fileOf(archive.option()), "a/Whole\na/Cut");
            }
            archive.writeIfMissing(List.of("sh", "-c", writer, "java"));
            return archive.option();
        }
    }

    private static Path fileOf(String option) {
        return Path.of(option.substring(option.indexOf('=') + 1));
    }
}
