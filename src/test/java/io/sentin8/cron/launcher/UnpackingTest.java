package io.sentin8.cron.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackingTest {
    @TempDir
    Path folder;

    @Test
    void aChangedJarOfPayarasIsWrittenAgainWithItsFormerTime() throws IOException {
        Path payara = zip(Map.of("MICRO-INF/runtime/kernel.jar", "sound"));
        Files.setLastModifiedTime(payara, FileTime.fromMillis(1_700_000_000_123L));
        Path kernel =
                UnpackedPayara.write(payara, folder.resolve("cache")).folder().resolve("kernel.jar");
        FileTime time = Files.getLastModifiedTime(kernel);
        Files.writeString(kernel, "wrong");

        UnpackedPayara.write(payara, folder.resolve("cache"));

        assertThat(kernel).hasContent("sound");
        assertThat(Files.getLastModifiedTime(kernel)).isEqualTo(time);
    }

    @Test
    void plainLibrariesMoveFromTheWarToItsExtraClassPath() throws IOException {
        Path war = zip(Map.of(
                "WEB-INF/glassfish-web.xml",
                Files.readString(Path.of("src/main/webapp/WEB-INF/glassfish-web.xml")),
                "WEB-INF/lib/primefaces-15.jar",
                "tags",
                "WEB-INF/lib/kafka-4.jar",
                "classes"));
        Path application = folder.resolve("application");

        UnpackedWar.write(war, application);

        assertThat(application.resolve("WEB-INF/lib").toFile().list()).containsExactly("primefaces-15.jar");
        assertThat(application.resolve("WEB-INF/glassfish-web.xml"))
                .content()
                .contains("extra-class-path=\"../libraries/kafka-4.jar\"");
        assertThat(application.resolve("../libraries/kafka-4.jar")).hasContent("classes");
    }

    private Path zip(Map<String, String> entries) throws IOException {
        Path file = folder.resolve("packed.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }
}
