package io.sentin8.cron.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * The WAR as a folder, with its plain libraries beside it. Payara parses every class of every jar in a WAR in search of
 * annotations, whatever the descriptors say, but leaves alone those on the extra class path.
 */
final class UnpackedWar {
    /** Faces finds PrimeFaces' tags and resources only in the WAR. */
    private static final String PLAIN_LIBRARY = "WEB-INF/lib/(?!primefaces-).+\\.jar";

    private static final String CLASS_LOADER = "<class-loader ";

    private UnpackedWar() {}

    static void write(Path war, Path folder) throws IOException {
        List<String> libraries = new ArrayList<>();
        try (ZipFile zip = ZipFile.builder().setPath(war).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                if (entry.isDirectory()) {
                    continue;
                }
                Path file = entry.resolveIn(folder);
                if (entry.getName().matches(PLAIN_LIBRARY)) {
                    file = folder.resolveSibling("libraries").resolve(file.getFileName());
                    libraries.add(folder.relativize(file).toString());
                }
                Files.createDirectories(file.getParent());
                try (InputStream content = zip.getInputStream(entry)) {
                    Files.copy(content, file);
                }
            }
        }
        Path descriptor = folder.resolve("WEB-INF/glassfish-web.xml");
        String classPath = "extra-class-path=\"" + String.join(":", libraries) + "\" ";
        Files.writeString(descriptor, Files.readString(descriptor).replace(CLASS_LOADER, CLASS_LOADER + classPath));
    }
}
